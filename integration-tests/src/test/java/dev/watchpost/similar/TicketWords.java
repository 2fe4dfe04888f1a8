package dev.watchpost.similar;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Opens the package-private splitting of a ticket's text to the tests of bad input. */
public final class TicketWords {
    private static final AnyScriptAnalyzer ANALYZER = new AnyScriptAnalyzer();

    private TicketWords() {}

    /** The weight of each word, by its hash. */
    public static Map<Integer, Float> of(String text) {
        Words words = Words.of(text, ANALYZER);
        return IntStream.range(0, words.hashes.length)
                .boxed()
                .collect(Collectors.toMap(i -> words.hashes[i], i -> words.weights[i]));
    }
}
