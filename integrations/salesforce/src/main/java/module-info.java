/** The salesforce_account tool. */
module dev.watchpost.salesforce {
    requires transitive dev.watchpost.core;
    requires kotlin.stdlib;
    requires okhttp3;
    requires okio;

    exports dev.watchpost.salesforce;

    opens dev.watchpost.salesforce to
            com.fasterxml.jackson.databind;
}
