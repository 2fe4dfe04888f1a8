/** Block Kit notifier, buttons and Slack events. */
module dev.watchpost.slack {
    requires transitive dev.watchpost.core;
    requires okhttp3;
    requires org.commonmark;
    requires org.commonmark.ext.autolink;
    requires org.commonmark.ext.gfm.strikethrough;
    requires org.commonmark.ext.gfm.tables;
    requires org.slf4j;

    exports dev.watchpost.slack;
}
