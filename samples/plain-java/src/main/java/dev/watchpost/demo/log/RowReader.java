package dev.watchpost.demo.log;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.ledger.Subjects;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns rows into events, and keeps note of what was read but may not mean what its writer thought. */
final class RowReader {
    private static final Pattern EXPONENT = Pattern.compile("\\d(\\.\\d{1,30})?[eE]\\+\\d{1,2}");
    private static final Set<Column> TYPED = EnumSet.of(Column.TICKET, Column.TIME, Column.OPENED, Column.ROLE);
    private static final Set<Column> IDS =
            EnumSet.of(Column.CUSTOMER, Column.BUSINESS, Column.APPLICATION, Column.WIRE, Column.TRANSACTION);
    private static final Set<Column> PEOPLE = EnumSet.of(Column.ASSIGNEE, Column.AUTHOR);
    private static final Set<Column> KEYWORDS = EnumSet.of(Column.TEAM, Column.FEATURE, Column.STAGE);

    private final Path file;
    private final Mapping mapping;
    private final Header header;
    private @Nullable String unknownRole;
    private @Nullable String repeatedHour;
    private boolean sawClosed;

    RowReader(Path file, Mapping mapping, Header header) {
        this.file = file;
        this.mapping = mapping;
        this.header = header;
    }

    TicketEvent read(CsvRows.Row row) {
        if (header.misfits(row)) {
            throw new InvalidInputException(
                    where(row),
                    "has " + row.cells().size() + " cells under "
                            + header.row().cells().size()
                            + " headings; a cell with a separator or a line break in it must be in quotes");
        }
        var values = new EnumMap<Column, String>(Column.class);
        for (Column column : header.positions().keySet()) {
            String cell = TYPED.contains(column) ? "" : header.cell(row, column);
            if (!cell.isEmpty() && !(PEOPLE.contains(column) && mapping.isNobody(cell))) {
                values.put(column, spelled(row, column, cell));
            }
        }
        boolean closed = mapping.isClosed(header.cell(row, Column.STATUS));
        sawClosed |= closed;
        return new TicketEvent(
                id(row, Column.TICKET),
                time(row, Column.TIME),
                header.cell(row, Column.OPENED).isEmpty() ? null : time(row, Column.OPENED),
                !closed,
                role(row),
                values);
    }

    /** What a user should know of the rows read so far. */
    List<String> doubts() {
        var doubts = new ArrayList<String>();
        Stream.of(unknownRole, repeatedHour).filter(Objects::nonNull).forEach(doubts::add);
        if (!sawClosed) {
            doubts.add(file + ": no row has a closed status, so every ticket counts as open; a mapping lists such"
                    + " statuses under \"closed\"");
        }
        return doubts;
    }

    private String spelled(CsvRows.Row row, Column column, String cell) {
        if (IDS.contains(column)) {
            return id(row, column);
        }
        return KEYWORDS.contains(column) ? Cells.keyword(cell) : cell;
    }

    private String id(CsvRows.Row row, Column column) {
        String cell = Cells.narrow(filled(row, column));
        if (cell.length() > Subjects.MAX_LENGTH) {
            throw invalid(row, column, "is longer than " + Subjects.MAX_LENGTH + " characters");
        }
        if (!EXPONENT.matcher(cell).matches()) {
            return Subjects.of(cell);
        }
        var number = new BigDecimal(cell);
        if (number.scale() < 0) {
            throw invalid(row, column, "has lost digits to a spreadsheet; export the column as text");
        }
        return Subjects.of(number);
    }

    private Instant time(CsvRows.Row row, Column column) {
        try {
            String cell = filled(row, column);
            Instant time = mapping.times().read(cell);
            if (repeatedHour == null && mapping.times().occursTwice(cell, time)) {
                repeatedHour = where(row) + ": " + Cells.quoted(cell) + " came twice in " + mapping.zone()
                        + ", as clocks went back; such times count as the first unless they have an offset";
            }
            return time;
        } catch (DateTimeException e) {
            throw invalid(row, column, String.valueOf(e.getMessage()));
        }
    }

    private @Nullable Role role(CsvRows.Row row) {
        String cell = header.cell(row, Column.ROLE);
        boolean silent = header.positions().containsKey(Column.TEXT)
                && header.cell(row, Column.TEXT).isEmpty();
        if (cell.isEmpty() || silent) {
            return null;
        }
        Optional<Role> role = mapping.role(cell);
        if (role.isEmpty() && unknownRole == null) {
            unknownRole =
                    where(row) + ": the role " + Cells.quoted(cell) + " is unknown, so such rows count as nobody's"
                            + " message; a mapping gives its meaning under \"roles\"";
        }
        return role.orElse(null);
    }

    private String filled(CsvRows.Row row, Column column) {
        String cell = header.cell(row, column);
        if (cell.isEmpty()) {
            throw new InvalidInputException(
                    where(row), "column " + Cells.quoted(mapping.heading(column)) + " is empty");
        }
        return cell;
    }

    private InvalidInputException invalid(CsvRows.Row row, Column column, String cause) {
        return new InvalidInputException(
                where(row),
                Cells.quoted(header.cell(row, column)) + " in column " + Cells.quoted(mapping.heading(column)) + " "
                        + cause);
    }

    private String where(CsvRows.Row row) {
        return file + ":" + row.line();
    }
}
