/** Fakes, a hand-cranked runtime and contract suites, for testing agents and adapters. */
module dev.watchpost.testkit {
    requires transitive dev.watchpost.core;
    requires transitive dev.watchpost.jdbc;
    requires transitive org.junit.jupiter.api;
    requires java.net.http;
    requires jdk.httpserver;
    requires org.assertj.core;

    exports dev.watchpost.testkit;
}
