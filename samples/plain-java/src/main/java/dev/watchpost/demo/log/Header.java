package dev.watchpost.demo.log;

import dev.watchpost.error.InvalidInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The row that names a log's columns, which may have a title or export details above it. A heading may stand
 * several times: Jira writes a field that holds a list as one column for each item. */
record Header(char separator, CsvRows.Row row, Map<Column, List<Integer>> positions) {
    private static final int ROWS_SEARCHED = 50;

    /** Finds the first row that names most of the mapping's columns, with whichever separator that takes. */
    static Header find(Path file, Mapping mapping) throws IOException {
        return search(file, mapping).withoutRepeats(file, mapping);
    }

    private static Header search(Path file, Mapping mapping) throws IOException {
        var candidates = new ArrayList<Header>();
        var failures = new ArrayList<InvalidInputException>();
        for (char separator : mapping.separators()) {
            try (CsvRows rows = CsvRows.open(file, separator)) {
                for (int i = 0; i < ROWS_SEARCHED; i++) {
                    CsvRows.Row row = rows.next();
                    if (row == null) {
                        break;
                    }
                    Header candidate = of(separator, row, mapping);
                    if (candidate.missing(mapping).isEmpty()) {
                        return candidate;
                    }
                    candidates.add(candidate);
                }
            } catch (InvalidInputException e) {
                // Quotes read as malformed under the wrong separator, so the others still get their turn.
                failures.add(e);
            }
        }
        Optional<Header> nearest = candidates.stream()
                .max(Comparator.comparingInt((Header header) -> header.positions.size())
                        .thenComparingInt(header -> header.row.cells().size()));
        if (failures.size() == mapping.separators().size() && nearest.isEmpty()) {
            throw failures.get(0);
        }
        throw nearest.map(header -> header.incomplete(file, mapping))
                .orElseGet(() -> new InvalidInputException(file + ":1", "is empty"));
    }

    /** The cells under a column's heading, as they were typed. */
    List<String> cells(CsvRows.Row data, Column column) {
        return positions.getOrDefault(column, List.of()).stream()
                .filter(position -> position < data.cells().size())
                .map(data.cells()::get)
                .toList();
    }

    /** Whether a row has lost or gained cells, so that its values may stand under the wrong headings. */
    boolean misfits(CsvRows.Row data) {
        List<String> cells = data.cells();
        return cells.stream().skip(row.cells().size()).anyMatch(cell -> !cell.isBlank())
                || positions.entrySet().stream()
                        .anyMatch(column -> column.getKey().isRequired()
                                && column.getValue().get(0) >= cells.size());
    }

    /** Exports that were joined end to end repeat their header. */
    boolean isRepeatedBy(CsvRows.Row data) {
        return Stream.of(Column.TICKET, Column.TIME)
                .allMatch(column -> cells(data, column).stream()
                        .map(Cells::value)
                        .anyMatch(Cells.value(cells(row, column).get(0))::equalsIgnoreCase));
    }

    private static Header of(char separator, CsvRows.Row row, Mapping mapping) {
        List<String> headings = row.cells().stream().map(Cells::keyword).toList();
        var positions = new EnumMap<Column, List<Integer>>(Column.class);
        for (Column column : Column.values()) {
            String wanted = asWritten(Cells.keyword(mapping.heading(column)), headings);
            if (headings.contains(wanted)) {
                // A spreadsheet that is saved as a table numbers the headings that repeat.
                Pattern heading =
                        Pattern.compile(Pattern.quote(wanted) + (column == Column.TAGS ? "([._ ]?\\d+)?" : ""));
                positions.put(
                        column,
                        IntStream.range(0, headings.size())
                                .filter(i -> heading.matcher(headings.get(i)).matches())
                                .boxed()
                                .toList());
            }
        }
        return new Header(separator, row, positions);
    }

    /** The heading itself, or else one that joins its words in another way, as Customer ID does for customer_id. */
    private static String asWritten(String wanted, List<String> headings) {
        return headings.contains(wanted)
                ? wanted
                : headings.stream()
                        .filter(heading -> joined(heading).equals(joined(wanted)))
                        .findFirst()
                        .orElse(wanted);
    }

    private static String joined(String heading) {
        return heading.replaceAll("(?<=[^ _-])[ _-](?=[^ _-])", "");
    }

    private List<Column> missing(Mapping mapping) {
        return Stream.of(Column.values())
                .filter(column -> mapping.expects(column) && !positions.containsKey(column))
                .toList();
    }

    private Header withoutRepeats(Path file, Mapping mapping) {
        positions.forEach((column, places) -> {
            if (column.isRequired() && places.size() > 1) {
                throw new InvalidInputException(
                        file + ":" + row.line(), "two columns are headed " + Cells.quoted(mapping.heading(column)));
            }
        });
        return this;
    }

    private InvalidInputException incomplete(Path file, Mapping mapping) {
        return new InvalidInputException(
                file + ":" + row.line(),
                "no column is headed " + list(missing(mapping).stream().map(mapping::heading), " or ")
                        + "; this row has " + list(row.cells().stream().limit(ROWS_SEARCHED), ", ")
                        + ". Say which column is which with --mapping");
    }

    private static String list(Stream<String> headings, String joint) {
        return headings.map(Cells::quoted).collect(Collectors.joining(joint));
    }
}
