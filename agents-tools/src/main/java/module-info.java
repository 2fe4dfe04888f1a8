/** What an agent can call: SQL, alerts, memory and business days. */
module dev.watchpost.tools {
    requires transitive dev.watchpost.core;
    requires transitive java.sql;
    requires static de.focus_shift.jollyday.core;
    requires static org.xerial.sqlitejdbc;
    requires net.sf.jsqlparser;
    requires org.slf4j;

    exports dev.watchpost.tools;

    opens dev.watchpost.tools to
            com.fasterxml.jackson.databind;
}
