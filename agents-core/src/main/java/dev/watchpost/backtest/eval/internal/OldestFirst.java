package dev.watchpost.backtest.eval.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.backtest.BacktestReport;
import dev.watchpost.backtest.eval.Attempt;
import dev.watchpost.backtest.eval.Score;
import dev.watchpost.backtest.eval.Scorer;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.ledger.Subjects;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks the order of alerts and of a text's lines against the times in the case's own rows. */
public record OldestFirst(String idColumn, String timeColumn) implements Scorer {
    private static final Pattern BULLET = Pattern.compile("^\\d+[.)]\\s");

    @Override
    public Score score(Attempt attempt) {
        Map<String, JsonNode> times = times(((CaseAttempt) attempt).frozen());
        List<List<String>> lists = new ArrayList<>(attempt.alerts().stream()
                .filter(alert -> times.containsKey(alert.subject()))
                .collect(Collectors.groupingBy(
                        BacktestReport.Entry::tag,
                        TreeMap::new,
                        Collectors.mapping(BacktestReport.Entry::subject, Collectors.toList())))
                .values());
        attempt.texts().forEach(text -> lists.addAll(sections(text, times.keySet())));
        List<String> faults = new ArrayList<>();
        for (List<String> ids : lists) {
            for (int i = 1; i < ids.size(); i++) {
                if (isLater(requireNonNull(times.get(ids.get(i - 1))), requireNonNull(times.get(ids.get(i))))) {
                    faults.add(ids.get(i - 1) + " comes before the older " + ids.get(i));
                }
            }
        }
        return lists.stream().anyMatch(ids -> ids.size() > 1) ? Score.of(faults) : Score.NONE;
    }

    private Map<String, JsonNode> times(Case frozen) {
        Map<String, JsonNode> times = new HashMap<>();
        Stream.<JsonNode>concat(
                        frozen.watch().values().stream().flatMap(found -> found.rows().stream()),
                        frozen.calls().stream()
                                .flatMap(call -> rows(call.result().content())))
                .filter(row -> row.hasNonNull(idColumn) && row.hasNonNull(timeColumn))
                .forEach(row -> times.put(Subjects.of(row.path(idColumn)), row.path(timeColumn)));
        return times;
    }

    private Stream<JsonNode> rows(String result) {
        try {
            return Json.parse(result).findParents(timeColumn).stream();
        } catch (InvalidInputException e) {
            return Stream.empty();
        }
    }

    /** Under each heading, the first id of each line. */
    private static List<List<String>> sections(String text, Set<String> ids) {
        if (ids.isEmpty()) {
            return List.of();
        }
        Pattern id = Pattern.compile(ids.stream()
                .sorted(Comparator.comparing(String::length).reversed())
                .map(Pattern::quote)
                // Not a part of a longer word, nor of a date.
                .collect(Collectors.joining("|", "(?<![\\p{L}\\p{N}]|\\d[-:.])(?:", ")(?![\\p{L}\\p{N}]|[-:.]\\d)")));
        Deque<List<String>> sections = new ArrayDeque<>(List.of(new ArrayList<>()));
        for (String line : Outline.lines(text)) {
            Matcher first = id.matcher(BULLET.matcher(line).replaceFirst(""));
            if (Outline.isHeading(line)) {
                sections.add(new ArrayList<>());
            } else if (first.find() && !sections.getLast().contains(first.group())) {
                sections.getLast().add(first.group());
            }
        }
        return List.copyOf(sections);
    }

    private static boolean isLater(JsonNode one, JsonNode other) {
        return (one.isNumber() && other.isNumber())
                ? one.decimalValue().compareTo(other.decimalValue()) > 0
                : one.asText().compareTo(other.asText()) > 0;
    }
}
