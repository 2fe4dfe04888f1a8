module host {
    requires dev.watchpost.jdbc;
    requires dev.watchpost.llm;
    requires dev.watchpost.slack;
    requires dev.watchpost.tools;
    requires org.xerial.sqlitejdbc;
}
