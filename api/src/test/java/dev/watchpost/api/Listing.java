package dev.watchpost.api;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An API as text: the name of each type, route or command, and under it a line for each thing that is promised of it. */
record Listing(SortedMap<String, List<String>> linesByName) {
    /** Starts the line of something that a caller has to send. Unlike a promise, it may be dropped and not added. */
    static final String REQUIREMENT = "requires ";

    private static final String HEADING = "# Written by api/update. See docs/compatibility.md.\n";
    private static final String INDENT = "  ";
    private static final Pattern QUALIFIED_NAME = Pattern.compile("\\w+(\\.[\\w$]+)+");

    static Listing of(PublishedModule module) {
        SortedMap<String, List<String>> lines = new TreeMap<>();
        module.descriptor().ifPresent(descriptor -> lines.put(descriptor.name(), List.of("module")));
        module.types().forEach(type -> lines.put(type.name(), type.lines()));
        return new Listing(lines);
    }

    static Listing parse(String text) {
        SortedMap<String, List<String>> lines = new TreeMap<>();
        List<String> current = new ArrayList<>();
        for (String line : text.lines().toList()) {
            if (line.startsWith(INDENT)) {
                current.add(line.strip());
            } else if (!line.isBlank() && !line.startsWith("#")) {
                current = lines.computeIfAbsent(line, type -> new ArrayList<>());
            }
        }
        return new Listing(lines);
    }

    String text() {
        StringBuilder text = new StringBuilder(HEADING);
        linesByName.forEach((type, lines) -> {
            text.append('\n').append(type).append('\n');
            lines.forEach(line -> text.append(INDENT).append(line).append('\n'));
        });
        return text.toString();
    }

    /** The changes that would stop a program written against the earlier listing from compiling or running. */
    List<String> breaksSince(Listing earlier) {
        Stream<String> lost = earlier.entriesNotIn(this)
                .filter(entry -> !isRequirement(entry))
                .map(entry -> "removed or changed: " + describe(entry));
        Stream<String> demanded = entriesNotIn(earlier)
                .filter(entry -> earlier.linesByName.containsKey(entry.getKey()))
                .flatMap(entry -> demandOf(entry).map(demand -> demand + ": " + describe(entry)).stream());
        return Stream.concat(lost, demanded).toList();
    }

    List<String> additionsSince(Listing earlier) {
        Stream<String> relaxed =
                earlier.entriesNotIn(this).filter(Listing::isRequirement).map(entry -> "no more: " + describe(entry));
        return Stream.concat(entriesNotIn(earlier).map(Listing::describe), relaxed)
                .toList();
    }

    private static Optional<String> demandOf(Map.Entry<String, String> added) {
        if (added.getValue().startsWith(ExportedType.OBLIGATION)) {
            return Optional.of("needs a default, since hosts implement it");
        }
        return isRequirement(added) ? Optional.of("must be optional, since callers do not send it") : Optional.empty();
    }

    private static boolean isRequirement(Map.Entry<String, String> entry) {
        return entry.getValue().startsWith(REQUIREMENT);
    }

    /** The lines that name a type which is neither among the exported ones nor allowed, or belong to an internal one. */
    List<String> leaks(Set<String> exported, Predicate<String> allowed) {
        return entries()
                .filter(entry -> PublishedModule.isInternal(entry.getKey())
                        || typesIn(entry.getValue()).anyMatch(type -> !exported.contains(type) && !allowed.test(type)))
                .map(Listing::describe)
                .toList();
    }

    private static Stream<String> typesIn(String line) {
        String withoutValue = line.split(" = ", 2)[0];
        return QUALIFIED_NAME.matcher(withoutValue).results().map(MatchResult::group);
    }

    private Stream<Map.Entry<String, String>> entries() {
        return linesByName.entrySet().stream()
                .flatMap(type -> type.getValue().stream().map(line -> Map.entry(type.getKey(), line)));
    }

    private Stream<Map.Entry<String, String>> entriesNotIn(Listing other) {
        return entries()
                .filter(entry -> !other.linesByName
                        .getOrDefault(entry.getKey(), List.of())
                        .contains(entry.getValue()));
    }

    private static String describe(Map.Entry<String, String> entry) {
        return entry.getKey() + " " + entry.getValue();
    }
}
