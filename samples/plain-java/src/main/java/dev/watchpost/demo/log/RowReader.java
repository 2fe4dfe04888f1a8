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
    private static final Pattern THOUSANDS = Pattern.compile("[1-9]\\d{0,2}([, '’])\\d{3}(\\1\\d{3})*");
    private static final Pattern POINTED = Pattern.compile("[1-9]\\d{0,2}(\\.\\d{3})+");
    private static final Set<Column> TYPED = EnumSet.of(Column.TICKET, Column.TIME, Column.OPENED, Column.ROLE);
    private static final Set<Column> IDS =
            EnumSet.of(Column.CUSTOMER, Column.BUSINESS, Column.APPLICATION, Column.WIRE, Column.TRANSACTION);
    private static final Set<Column> PEOPLE = EnumSet.of(Column.ASSIGNEE, Column.AUTHOR);
    private static final Set<Column> KEYWORDS = EnumSet.of(Column.TEAM, Column.FEATURE, Column.STAGE);

    private static final Set<Column> PROSE = EnumSet.of(Column.TITLE, Column.TEXT);
    private static final Pattern PLACEHOLDER =
            Pattern.compile("(?i)'?\\p{Pd}+|#?n/a|null|\\\\N|\\((none|empty|blank)\\)");

    private final Path file;
    private final Mapping mapping;
    private final Header header;
    private @Nullable String unknownRole;
    private @Nullable String repeatedHour;
    private @Nullable String pointedId;
    private @Nullable String placeholder;
    private @Nullable String spacedTags;
    private boolean sawSeparatedTags;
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
            String cell = TYPED.contains(column) ? "" : cell(row, column);
            if (!cell.isEmpty() && !(PEOPLE.contains(column) && mapping.isNobody(cell))) {
                values.put(column, spelled(row, column, cell));
            }
        }
        boolean closed = mapping.isClosed(cell(row, Column.STATUS));
        sawClosed |= closed;
        return new TicketEvent(
                id(row, Column.TICKET),
                time(row, Column.TIME),
                cell(row, Column.OPENED).isEmpty() ? null : time(row, Column.OPENED),
                !closed,
                role(row),
                values);
    }

    /** What a user should know of the rows read so far. */
    List<String> doubts() {
        var doubts = new ArrayList<String>();
        Stream.of(unknownRole, repeatedHour, pointedId, placeholder, sawSeparatedTags ? null : spacedTags)
                .filter(Objects::nonNull)
                .forEach(doubts::add);
        if (!sawClosed) {
            doubts.add(file + ": no row has a closed status, so every ticket counts as open; a mapping lists such"
                    + " statuses under \"closed\"");
        }
        return doubts;
    }

    /** The value of a column, or the empty string where the log or the row has none. */
    private String cell(CsvRows.Row row, Column column) {
        List<String> values = header.cells(row, column).stream()
                .map(mapping::value)
                .filter(value -> !value.isEmpty())
                .distinct()
                .toList();
        if (values.size() > 1 && column != Column.TAGS) {
            throw new InvalidInputException(
                    where(row),
                    "two columns are headed " + Cells.quoted(mapping.heading(column)) + ", and hold "
                            + Cells.quoted(values.get(0)) + " and " + Cells.quoted(values.get(1))
                            + "; only tags can come from several");
        }
        return String.join(",", values);
    }

    private String tags(CsvRows.Row row, String cell) {
        String tags = mapping.tagSeparator()
                .map(between -> cell.replace(between, ","))
                .orElse(cell);
        sawSeparatedTags |= mapping.tagSeparator().isPresent() || Tags.of(tags).size() > 1;
        if (spacedTags == null && tags.contains(" ")) {
            spacedTags =
                    where(row) + ": " + Cells.quoted(cell) + " counts as one tag; if spaces stand between tags, as in"
                            + " Zendesk's exports, a mapping says so with \"tagSeparator\": \" \"";
        }
        return tags;
    }

    private String spelled(CsvRows.Row row, Column column, String cell) {
        if (placeholder == null
                && !PROSE.contains(column)
                && PLACEHOLDER.matcher(cell).matches()) {
            placeholder = where(row) + ": " + Cells.quoted(cell) + " in column " + Cells.quoted(mapping.heading(column))
                    + " counts as a value; if it stands for none, a mapping lists it under \"empty\"";
        }
        if (column == Column.TAGS) {
            return tags(row, cell);
        }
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
        if (THOUSANDS.matcher(cell).matches()) {
            return cell.replaceAll("\\D", "");
        }
        if (pointedId == null && POINTED.matcher(cell).matches()) {
            pointedId = where(row) + ": " + Cells.quoted(cell) + " counts as the id " + Cells.quoted(Subjects.of(cell))
                    + "; if its points separate thousands, export the column as text";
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
        String cell = cell(row, Column.ROLE);
        boolean silent = header.positions().containsKey(Column.TEXT)
                && cell(row, Column.TEXT).isEmpty();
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
        String cell = cell(row, column);
        if (cell.isEmpty()) {
            throw new InvalidInputException(
                    where(row), "column " + Cells.quoted(mapping.heading(column)) + " is empty");
        }
        return cell;
    }

    private InvalidInputException invalid(CsvRows.Row row, Column column, String cause) {
        return new InvalidInputException(
                where(row),
                Cells.quoted(cell(row, column)) + " in column " + Cells.quoted(mapping.heading(column)) + " " + cause);
    }

    private String where(CsvRows.Row row) {
        return file + ":" + row.line();
    }
}
