/** All of a runtime's durable state, on SQLite or PostgreSQL. */
module dev.watchpost.jdbc {
    requires transitive dev.watchpost.core;
    requires transitive java.sql;
    requires com.github.kagkarlsson.scheduler;
    requires com.zaxxer.hikari;
    requires org.jdbi.v3.core;
    requires org.slf4j;
    // Jdbi needs this, and as an automatic module cannot say so.
    requires io.leangen.geantyref;

    exports dev.watchpost.jdbc;
}
