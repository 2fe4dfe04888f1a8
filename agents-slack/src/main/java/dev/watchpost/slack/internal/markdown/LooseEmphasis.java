package dev.watchpost.slack.internal.markdown;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Lets through emphasis that a reader takes for such and CommonMark does not, as in {@code **Backlog:**12} or {@code
 * **Backlog: **12}. CommonMark wants a letter on the inner side of those marks, so it is given a filler that passes for
 * one. The filler is removed after parsing, which leaves code and addresses as they were typed.
 */
final class LooseEmphasis {
    /** A noncharacter: Unicode keeps these for a program's own use. */
    private static final String FILLER = "\uFDD0";

    private static final List<Pattern> PAIRS = List.of(
            Pattern.compile("(?<![*\\\\])(\\*{2,3})(?!\\*)(.{1,300}?)(?<![*\\\\])\\1(?!\\*)"),
            Pattern.compile("(?<![~\\\\])(~~)(?!~)(.{1,300}?)(?<![~\\\\])~~(?!~)"),
            // One star is as often a product or a wildcard, so only a label counts.
            Pattern.compile("(?<!\\S)(\\*)(\\p{L}[^*\\n]{0,100}[:：]\\h?)\\*(?!\\*)"));

    /** Underscores never close before a letter, filler or not. */
    private static final Pattern UNDERSCORED_LABEL =
            Pattern.compile("(?<!\\S)(_{1,2})(\\p{L}[^_*`\\n]{0,100}[:：]\\h?)\\1(?=[\\p{L}\\p{N}])");

    private static final Pattern BLOCK_MARKS = Pattern.compile("[\\s>#+*•-]*+(\\d+[.)]\\s+)?");
    private static final int LONGEST_BLOCK_MARKS = 20;

    private LooseEmphasis() {}

    static String withFillers(String markdown) {
        String text = UNDERSCORED_LABEL
                .matcher(markdown)
                .replaceAll(label ->
                        label.group(1).replace('_', '*') + "$2" + label.group(1).replace('_', '*'));
        for (Pattern pair : PAIRS) {
            text = withFillers(text, pair.matcher(text));
        }
        return text;
    }

    static String withoutFillers(String text) {
        return text.replace(FILLER, "");
    }

    private static String withFillers(String text, Matcher pair) {
        StringBuilder filled = new StringBuilder();
        int copied = 0;
        int from = 0;
        while (pair.find(from)) {
            if (!isEmphasis(text, pair)) {
                from = pair.end(1);
                continue;
            }
            String inner = pair.group(2);
            filled.append(text, copied, pair.start(2))
                    .append(needsFiller(inner.charAt(0), charAt(text, pair.start() - 1)) ? FILLER : "")
                    .append(inner)
                    .append(needsFiller(inner.charAt(inner.length() - 1), charAt(text, pair.end())) ? FILLER : "");
            copied = pair.end(2);
            from = pair.end();
        }
        return filled.append(text, copied, text.length()).toString();
    }

    /** Tells emphasis from powers, such as {@code 2 ** 3} and {@code x**(n)}, and from the gap between two spans. */
    private static boolean isEmphasis(String text, Matcher pair) {
        String inner = pair.group(2);
        char before = charAt(text, pair.start() - 1);
        if (inner.isBlank()) {
            return false;
        }
        if (isSpace(inner.charAt(0))) {
            return startsLine(text, pair.start());
        }
        if (isSpace(inner.charAt(inner.length() - 1))) {
            String words = inner.stripTrailing();
            return isSpace(before)
                    && (isSpace(charAt(text, pair.end()))
                            || !Character.isLetterOrDigit(words.charAt(words.length() - 1))
                            || !text.substring(pair.end(), Math.min(text.length(), pair.end() + 300))
                                    .lines()
                                    .findFirst()
                                    .orElse("")
                                    .contains(pair.group(1)));
        }
        return !(before < 128 && Character.isLetterOrDigit(before) && "(-".indexOf(inner.charAt(0)) >= 0);
    }

    private static boolean startsLine(String text, int index) {
        int start = index;
        while (start > 0 && index - start < LONGEST_BLOCK_MARKS && text.charAt(start - 1) != '\n') {
            start--;
        }
        return BLOCK_MARKS.matcher(text).region(start, index).matches();
    }

    private static boolean needsFiller(char inside, char outside) {
        return isSpace(inside) || (!Character.isLetterOrDigit(inside) && !isSpace(outside) && !isAsciiMark(outside));
    }

    private static boolean isAsciiMark(char c) {
        return c < 128 && !Character.isLetterOrDigit(c);
    }

    private static boolean isSpace(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c);
    }

    private static char charAt(String text, int index) {
        return index < 0 || index >= text.length() ? '\n' : text.charAt(index);
    }
}
