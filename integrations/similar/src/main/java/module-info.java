/** Finds tickets about the same issue. */
module dev.watchpost.similar {
    requires transitive dev.watchpost.core;
    requires com.github.benmanes.caffeine;
    requires org.apache.lucene.analysis.common;
    requires org.apache.lucene.core;

    exports dev.watchpost.similar;

    opens dev.watchpost.similar to
            com.fasterxml.jackson.databind;
}
