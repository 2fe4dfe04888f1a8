open module host {
    requires dev.watchpost.jdbc;
    requires dev.watchpost.llm;
    requires dev.watchpost.slack;
    requires dev.watchpost.testkit;
    requires dev.watchpost.tools;
    requires org.assertj.core;
    requires org.xerial.sqlitejdbc;
}
