package dev.watchpost.demo.log;

import dev.watchpost.error.InvalidInputException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Which column of a log is which, and what its values mean. Immutable. */
public final class Mapping {
    private final Map<Column, String> headings;
    private final Set<String> closed;
    private final Set<String> noAssignee;
    private final Set<String> empty;
    private final Optional<String> tagSeparator;
    private final Map<String, Role> roles;
    private final TimeReader times;
    private final List<Character> separators;

    Mapping(MappingFile file) {
        headings = file.headings();
        closed = file.keywords("closed", List.of("closed", "solved", "resolved"));
        noAssignee = file.keywords("noAssignee", List.of());
        empty = file.keywords("empty", List.of());
        tagSeparator = file.tagSeparator();
        roles = file.roles();
        times = file.times();
        separators = file.separator().map(List::of).orElse(List.of(',', ';', '\t', '|'));
    }

    /** Every column under its default heading, and times in UTC. */
    public static Mapping defaults() {
        return new Mapping(MappingFile.empty());
    }

    /**
     * Reads a mapping file.
     *
     * @throws InvalidInputException naming the file, the line and the cause
     */
    public static Mapping read(Path file) {
        return new Mapping(MappingFile.read(file));
    }

    /** The zone of times that have no offset, and of the desk's business days. */
    public ZoneId zone() {
        return times.zone();
    }

    /**
     * Reads a time that is given on the command line.
     *
     * @throws InvalidInputException naming the option
     */
    public Instant instant(String option, String text) {
        try {
            return new TimeReader(zone(), Locale.ENGLISH, null).read(Cells.value(text));
        } catch (DateTimeException e) {
            throw new InvalidInputException(
                    option, Cells.quoted(text) + " is not an ISO date and time such as 2026-03-02T09:15");
        }
    }

    TimeReader times() {
        return times;
    }

    List<Character> separators() {
        return separators;
    }

    String heading(Column column) {
        return headings.getOrDefault(column, column.defaultHeading());
    }

    /** Whether a log without this column is a mistake. */
    boolean expects(Column column) {
        return column.isRequired() || headings.containsKey(column);
    }

    boolean isClosed(String status) {
        return closed.contains(Cells.keyword(status));
    }

    /** A cell's value; the empty string for what the mapping says stands for none. */
    String value(String cell) {
        return !empty.isEmpty() && empty.contains(Cells.keyword(cell)) ? "" : Cells.value(cell);
    }

    /** What stands between tags besides the usual signs. */
    Optional<String> tagSeparator() {
        return tagSeparator;
    }

    boolean isNobody(String person) {
        return person.isEmpty() || noAssignee.contains(Cells.keyword(person));
    }

    Optional<Role> role(String value) {
        return Optional.ofNullable(roles.get(Cells.keyword(value)));
    }
}
