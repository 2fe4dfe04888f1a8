/** Notifiers for PagerDuty and for signed webhooks. */
module dev.watchpost.notifiers {
    requires transitive dev.watchpost.core;
    requires kotlin.stdlib;
    requires okhttp3;
    requires okio;

    exports dev.watchpost.notifiers;
}
