package dev.watchpost.it;

import dev.watchpost.tools.SqlData;
import java.nio.file.Path;
import org.sqlite.SQLiteDataSource;

/** A host's ticket database, in an SQLite file of its own. */
final class Tickets {
    static final String WATCH = """
            watch:
              - tag: urgent
                title: "Urgent: {title}"
                sql: SELECT id AS subject, title FROM q_tickets t WHERE {{subject t.id}} AND priority = 'urgent' ORDER BY id
            """;

    private final Db.Place place;

    Tickets(Path folder) {
        SQLiteDataSource source = new SQLiteDataSource();
        source.setUrl("jdbc:sqlite:" + folder.resolve("tickets.db"));
        source.setSynchronous("OFF");
        source.setBusyTimeout(10_000);
        place = new Db.Place(source, "", () -> null);
        execute("CREATE TABLE IF NOT EXISTS tickets (id INTEGER PRIMARY KEY, title TEXT, priority TEXT)");
        execute("CREATE VIEW IF NOT EXISTS q_tickets AS SELECT * FROM tickets");
    }

    /** Adds tickets with the ids from 1 up to this. */
    Tickets urgent(int count) {
        execute("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < " + count + ") "
                + "INSERT OR IGNORE INTO tickets SELECT i, 'Ticket ' || i, 'urgent' FROM n");
        return this;
    }

    void execute(String sql) {
        place.column(sql);
    }

    SqlData data() {
        return SqlData.readOnly(place.dataSource()).allow("q_tickets").build();
    }
}
