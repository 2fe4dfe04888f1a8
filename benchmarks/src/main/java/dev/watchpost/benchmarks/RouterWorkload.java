package dev.watchpost.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Real messages, and the most cases that a document may have: 19 with 12 keywords each, drawn from the messages' own
 * words, and the fallback.
 *
 * @param fold what a peer must do to a message first: the cheapest folding that gives the router's answers on this data
 */
record RouterWorkload(List<String> messages, List<List<String>> keywords, UnaryOperator<String> fold) {
    static final int CASES = 19;

    private static final Path MESSAGES = Path.of("../shared/data/messages");
    private static final int KEYWORDS = 12;
    private static final int LONG_MESSAGE = 1_000;

    static RouterWorkload named(String name) {
        UnaryOperator<String> lowerCase = text -> text.toLowerCase(Locale.ROOT);
        return switch (name) {
            case "short" -> of(read("banking77-test"), lowerCase);
            case "long" -> of(read("banking77-test"), lowerCase).joined();
            case "unicode" -> of(read("arbanking77-msa-test", "xsid-tr", "ha-intents-el"), RouterWorkload::foldChars);
            default -> throw new IllegalArgumentException("no workload is named " + name);
        };
    }

    private static RouterWorkload of(List<String> messages, UnaryOperator<String> fold) {
        List<String> words = messages.stream()
                .map(fold)
                .flatMap(Pattern.compile("\\P{L}+")::splitAsStream)
                .filter(word -> word.length() >= 5)
                .distinct()
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(words, new Random(1));
        Collections.shuffle(messages, new Random(2));
        List<List<String>> keywords = IntStream.range(0, CASES)
                .mapToObj(i -> List.copyOf(words.subList(i * KEYWORDS, (i + 1) * KEYWORDS)))
                .toList();
        return new RouterWorkload(messages, keywords, fold);
    }

    private RouterWorkload joined() {
        String all = String.join(" ", messages);
        List<String> pieces = IntStream.range(0, all.length() / LONG_MESSAGE)
                .mapToObj(i -> all.substring(i * LONG_MESSAGE, (i + 1) * LONG_MESSAGE))
                .toList();
        return new RouterWorkload(pieces, keywords, fold);
    }

    private static List<String> read(String... files) {
        List<String> messages = new ArrayList<>();
        for (String file : files) {
            try (MappingIterator<JsonNode> rows = new CsvMapper()
                    .readerFor(JsonNode.class)
                    .with(CsvSchema.emptySchema().withHeader())
                    .readValues(MESSAGES.resolve(file + ".csv").toFile())) {
                rows.forEachRemaining(row -> messages.add(row.path("text").asText()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return messages;
    }

    private static String foldChars(String text) {
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            chars[i] = Character.toLowerCase(Character.toUpperCase(chars[i]));
        }
        return new String(chars);
    }
}
