package dev.watchpost.tools;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Lookalikes;
import dev.watchpost.internal.Text;
import dev.watchpost.tool.ToolResult;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds entries by the words in their paths and content, those with the most words first. */
final class WordSearch {
    private static final int MAX_QUERY = 200;
    private static final int MAX_MATCHES = 10;
    private static final int MAX_EXCERPT = 200;

    private record Match<T>(T entry, long words) {}

    private WordSearch() {}

    /** @param onShown hears of each entry that the result quotes */
    static <T> ToolResult run(
            String query, List<T> entries, Function<T, String> path, Function<T, String> content, Consumer<T> onShown) {
        if (query.isBlank() || query.length() > MAX_QUERY) {
            return ToolResult.error("query must not be blank, or longer than " + MAX_QUERY + " characters.");
        }
        List<Predicate<String>> words = Stream.of(
                        Lookalikes.plain(query).strip().split("\\s+", -1))
                .map(word -> Pattern.compile(word, Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE)
                        .asPredicate())
                .toList();
        List<Match<T>> matches = entries.stream()
                .map(entry -> new Match<>(entry, count(words, path.apply(entry) + "\n" + content.apply(entry))))
                .filter(match -> match.words() > 0)
                .sorted(Comparator.<Match<T>>comparingLong(Match::words).reversed())
                .toList();
        ObjectNode json = Json.object().put("truncated", matches.size() > MAX_MATCHES);
        ArrayNode found = json.putArray("matches");
        matches.stream().limit(MAX_MATCHES).map(Match::entry).forEach(entry -> {
            onShown.accept(entry);
            String bestLine = content.apply(entry)
                    .lines()
                    .max(Comparator.comparingLong(line -> count(words, line)))
                    .orElse("");
            found.addObject().put("path", path.apply(entry)).put("excerpt", Text.cut(bestLine.strip(), MAX_EXCERPT));
        });
        return ToolResult.of(json);
    }

    private static long count(List<Predicate<String>> words, String text) {
        String plain = Lookalikes.plain(text);
        return words.stream().filter(word -> word.test(plain)).count();
    }
}
