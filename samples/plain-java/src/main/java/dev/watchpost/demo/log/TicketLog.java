package dev.watchpost.demo.log;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.WatchpostException;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;

/**
 * A help desk's export, checked from end to end and put in time order; {@link TieOrder} breaks the ties.
 * The rows wait in a scratch SQLite file, so the heap holds one batch however long the log is. Not thread-safe.
 */
public final class TicketLog implements AutoCloseable {
    private static final int BATCH = 500;
    private static final List<Column> CELLS =
            List.copyOf(EnumSet.complementOf(EnumSet.of(Column.TICKET, Column.TIME, Column.OPENED, Column.ROLE)));
    private static final int FIXED_COLUMNS = 5;

    private final Handle scratch;
    private final List<String> doubts = new ArrayList<>();
    private int tieDirection = 1;

    private TicketLog(Handle scratch) {
        this.scratch = scratch;
    }

    /**
     * Reads a {@code .csv} or {@code .csv.gz} file.
     *
     * @throws InvalidInputException naming the file, the line and the cause
     */
    public static TicketLog read(Path file, Mapping mapping) {
        // A database with an empty name is a file of SQLite's own, gone when the connection or the process ends.
        var log = new TicketLog(Jdbi.open("jdbc:sqlite:file:"));
        try {
            log.load(file, mapping);
            return log;
        } catch (IOException e) {
            log.close();
            throw InputFiles.unreadable(file.toString(), e);
        } catch (RuntimeException e) {
            log.close();
            throw e;
        }
    }

    /** What was read but may not mean what the log's writer thought, in words for a user. */
    public List<String> doubts() {
        return List.copyOf(doubts);
    }

    /** When the first event happened; empty for a log with no rows. */
    public Optional<Instant> start() {
        return edge("min");
    }

    /** When the last event happened; empty for a log with no rows. */
    public Optional<Instant> end() {
        return edge("max");
    }

    /** How many events happened up to and including an instant. */
    public long count(Instant until) {
        return scratch.select("SELECT count(*) FROM events WHERE time <= ?", micros(until))
                .mapTo(Long.class)
                .one();
    }

    /** The events up to and including an instant, in time order. The caller closes the stream. */
    public Stream<TicketEvent> events(Instant until) {
        return scratch
                .select("SELECT * FROM events WHERE time <= ? ORDER BY time, ? * rowid", micros(until), tieDirection)
                .map((row, context) -> event(row))
                .stream();
    }

    @Override
    public void close() {
        scratch.close();
    }

    private void load(Path file, Mapping mapping) throws IOException {
        Header header = Header.find(file, mapping);
        var reader = new RowReader(file, mapping, header);
        scratch.execute("CREATE TABLE events (ticket, time, opened, is_open, role"
                + CELLS.stream().map(column -> ", cell_" + column.key()).collect(Collectors.joining()) + ")");
        String insert = "INSERT INTO events VALUES (?" + ", ?".repeat(FIXED_COLUMNS + CELLS.size() - 1) + ")";
        try (CsvRows rows = CsvRows.open(file, header.separator())) {
            var batch = new ArrayList<TicketEvent>();
            for (CsvRows.Row row = rows.next(); row != null; row = rows.next()) {
                if (row.line() > header.row().line() && !header.isRepeatedBy(row)) {
                    batch.add(reader.read(row));
                }
                if (batch.size() == BATCH) {
                    store(insert, batch);
                    batch.clear();
                }
            }
            store(insert, batch);
        }
        scratch.execute("CREATE INDEX events_by_time ON events (time)");
        doubts.addAll(start().isEmpty() ? List.of(file + ": has no rows under its header") : reader.doubts());
        TieOrder ties = TieOrder.of(scratch);
        tieDirection = ties.direction();
        ties.doubt(scratch, file).ifPresent(doubts::add);
    }

    private void store(String insert, List<TicketEvent> events) {
        scratch.useTransaction(transaction -> {
            try (PreparedStatement row = transaction.getConnection().prepareStatement(insert)) {
                for (TicketEvent event : events) {
                    row.setString(1, event.ticket());
                    row.setLong(2, micros(event.time()));
                    row.setObject(3, event.opened() == null ? null : micros(event.opened()));
                    row.setBoolean(4, event.isOpen());
                    row.setString(5, event.role() == null ? null : event.role().name());
                    for (int i = 0; i < CELLS.size(); i++) {
                        row.setString(FIXED_COLUMNS + 1 + i, event.get(CELLS.get(i)));
                    }
                    row.addBatch();
                }
                row.executeBatch();
            } catch (SQLException e) {
                throw new WatchpostException("the log cannot be sorted in the temporary folder: " + e.getMessage(), e);
            }
        });
    }

    private static TicketEvent event(ResultSet row) throws SQLException {
        var values = new EnumMap<Column, String>(Column.class);
        for (int i = 0; i < CELLS.size(); i++) {
            String cell = row.getString(FIXED_COLUMNS + 1 + i);
            if (cell != null) {
                values.put(CELLS.get(i), cell);
            }
        }
        String role = row.getString(5);
        return new TicketEvent(
                row.getString(1),
                instant(row.getLong(2)),
                row.getObject(3) == null ? null : instant(row.getLong(3)),
                row.getBoolean(4),
                role == null ? null : Role.valueOf(role),
                values);
    }

    private Optional<Instant> edge(String aggregate) {
        return scratch.select("SELECT " + aggregate + "(time) FROM events")
                .mapTo(Long.class)
                .findOne()
                .map(TicketLog::instant);
    }

    private static long micros(Instant instant) {
        return TimeUnit.SECONDS.toMicros(instant.getEpochSecond()) + TimeUnit.NANOSECONDS.toMicros(instant.getNano());
    }

    private static Instant instant(long micros) {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }
}
