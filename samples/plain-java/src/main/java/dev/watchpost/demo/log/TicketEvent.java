package dev.watchpost.demo.log;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One row of a log.
 *
 * @param opened when the ticket was opened, if the row says
 * @param isOpen whether the row's own status is not a closed one; a row with no status leaves its ticket as it was
 * @param role the kind of message that the row holds, if it holds one
 * @param values the row's other cells, without the empty ones
 */
public record TicketEvent(
        String ticket,
        Instant time,
        @Nullable Instant opened,
        boolean isOpen,
        @Nullable Role role,
        Map<Column, String> values) {
    /** The cell of a column; null where it is empty or the log has no such column. */
    public @Nullable String get(Column column) {
        return values.get(column);
    }

    /** The row's tags, in lower case. */
    public List<String> tags() {
        return Tags.of(values.getOrDefault(Column.TAGS, ""));
    }
}
