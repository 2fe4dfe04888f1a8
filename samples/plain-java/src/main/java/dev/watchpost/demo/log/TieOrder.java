package dev.watchpost.demo.log;

import java.nio.file.Path;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/**
 * Which of the rows with the same time came first. They keep the file's order, unless the file is clearly newest
 * first: such an export lists ties backwards too.
 *
 * @param direction 1 if ties keep the file's order, and -1 if they reverse it
 * @param isGuess whether the file runs clearly neither way
 */
record TieOrder(int direction, boolean isGuess) {
    private static final int CLEAR_RATIO = 3;
    private static final String STEPS_IN_TICKETS =
            "SELECT ticket, time - lag(time) OVER (PARTITION BY ticket ORDER BY rowid) AS step FROM events";
    private static final String STEPS_IN_FILE = "SELECT time - lag(time) OVER (ORDER BY rowid) AS step FROM events";

    /** Judges the table {@code events}, by each ticket's own rows if they tell: an export may be grouped by ticket. */
    static TieOrder of(Handle scratch) {
        Steps steps = Steps.of(scratch, STEPS_IN_TICKETS);
        // One step back may be one backdated row.
        if (steps.forwards() == 0 && steps.backwards() <= 1) {
            steps = Steps.of(scratch, STEPS_IN_FILE);
        }
        boolean oldestFirst = steps.forwards() >= CLEAR_RATIO * steps.backwards();
        boolean newestFirst = !oldestFirst && steps.backwards() >= CLEAR_RATIO * steps.forwards();
        return new TieOrder(newestFirst ? -1 : 1, !oldestFirst && !newestFirst);
    }

    /** Names a ticket whose ties matter and may be in the wrong order. */
    Optional<String> doubt(Handle scratch, Path file) {
        return scratch.select("""
                        SELECT ticket FROM events
                        WHERE ? OR ticket IN (SELECT ticket FROM (%s) WHERE step * ? < 0)
                        GROUP BY ticket, time
                        HAVING count(DISTINCT lower(cell_status)) > 1 OR count(DISTINCT coalesce(cell_assignee, '')) > 1
                        LIMIT 1""".formatted(STEPS_IN_TICKETS), isGuess, direction)
                .mapTo(String.class)
                .findOne()
                .map(ticket ->
                        file + ": the rows are neither oldest first nor newest first, and some with the same time"
                                + " disagree on status or assignee, as in ticket " + Cells.quoted(ticket)
                                + ", so which came last is a guess; export the rows in the order that they happened");
    }

    /** How often time rises from one row to the next, and how often it falls. */
    private record Steps(long forwards, long backwards) {
        static Steps of(Handle scratch, String query) {
            return scratch.select("SELECT sum(step > 0), sum(step < 0) FROM (" + query + ")")
                    .map((row, context) -> new Steps(row.getLong(1), row.getLong(2)))
                    .one();
        }
    }
}
