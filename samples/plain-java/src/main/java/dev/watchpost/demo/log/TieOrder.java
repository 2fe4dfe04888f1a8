package dev.watchpost.demo.log;

import java.nio.file.Path;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/**
 * Decides which of a ticket's rows with the same time came first. An export that lists the newest row first lists ties
 * backwards too, so they follow the way that the ticket's other rows run, or else the way that the file does.
 */
final class TieOrder {
    private TieOrder() {}

    /**
     * Makes the table {@code directions} from {@code events}: for each ticket, 1 if its ties keep the file's order, and
     * -1 if they reverse it. Gives a doubt if that was a guess which matters.
     */
    static Optional<String> settle(Handle scratch, Path file) {
        scratch.execute("CREATE TABLE directions (ticket PRIMARY KEY, direction, is_mixed) WITHOUT ROWID");
        scratch.execute("""
                INSERT INTO directions
                SELECT ticket, sign(total(step)), min(step) < 0 AND max(step) > 0
                FROM (SELECT ticket, sign(time - lag(time) OVER (PARTITION BY ticket ORDER BY rowid)) AS step FROM events)
                GROUP BY ticket""");
        Votes votes = Votes.of(scratch, "SELECT direction AS vote FROM directions");
        if (votes.forwards() + votes.backwards() == 0) {
            votes = Votes.of(scratch, "SELECT time - lag(time) OVER (ORDER BY rowid) AS vote FROM events");
        }
        scratch.execute("UPDATE directions SET direction = ? WHERE direction = 0", votes.direction());
        return scratch.select("""
                        SELECT ticket FROM directions JOIN events USING (ticket)
                        WHERE is_mixed OR ?
                        GROUP BY ticket, time
                        HAVING count(DISTINCT lower(cell_status)) > 1 OR count(DISTINCT coalesce(cell_assignee, '')) > 1
                        LIMIT 1""", votes.isMixed())
                .mapTo(String.class)
                .findOne()
                .map(ticket ->
                        file + ": the rows are neither oldest first nor newest first, and some with the same time"
                                + " disagree on status or assignee, as in ticket " + Cells.quoted(ticket)
                                + ", so which came last is a guess; export the rows in the order that they happened");
    }

    private record Votes(long forwards, long backwards) {
        static Votes of(Handle scratch, String query) {
            return scratch.select("SELECT sum(vote > 0), sum(vote < 0) FROM (" + query + ")")
                    .map((row, context) -> new Votes(row.getLong(1), row.getLong(2)))
                    .one();
        }

        int direction() {
            return backwards > forwards ? -1 : 1;
        }

        boolean isMixed() {
            return forwards > 0 && backwards > 0;
        }
    }
}
