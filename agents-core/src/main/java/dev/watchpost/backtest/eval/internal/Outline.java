package dev.watchpost.backtest.eval.internal;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A text as lines and headings, whether it is Markdown, mrkdwn or HTML. */
public final class Outline {
    private static final Pattern BLOCK = Pattern.compile("(?i)(?=<(?:h[1-6]|li|p|tr|div|br)\\b)");
    private static final Pattern HEADING = Pattern.compile(
            "(?i)#{1,6}\\s.*|<h[1-6]\\b.*|(?::[\\w+-]+:\\s*|\\p{So}\\p{M}?\\s*)?(\\*\\*?|__)[^*\\s][^*]*\\1:?(?:\\s*\\(\\d+\\))?");

    private Outline() {}

    public static List<String> missing(String text, List<String> wanted) {
        List<String> headings = lines(text).stream()
                .filter(Outline::isHeading)
                .map(line -> line.toLowerCase(Locale.ROOT))
                .toList();
        return wanted.stream()
                .filter(words ->
                        headings.stream().noneMatch(heading -> heading.contains(words.toLowerCase(Locale.ROOT))))
                .map(words -> "no section '" + words + "'")
                .toList();
    }

    static List<String> lines(String text) {
        return text.lines().flatMap(BLOCK::splitAsStream).map(String::strip).toList();
    }

    static boolean isHeading(String line) {
        return HEADING.matcher(line).matches();
    }
}
