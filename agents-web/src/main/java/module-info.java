/** Webhook intake, the operator's API and the console, as a servlet or on the JDK's HTTP server. */
module dev.watchpost.web {
    requires transitive dev.watchpost.core;
    requires transitive jdk.httpserver;
    requires static jakarta.servlet;
    requires org.slf4j;

    exports dev.watchpost.web;
    exports dev.watchpost.web.console;
}
