package dev.watchpost.routing;

import dev.watchpost.internal.Lookalikes;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;

/**
 * The form in which keywords and messages are compared: {@linkplain Lookalikes plain}, decomposed, fully case-folded, and composed again, so that
 * {@code cafe} is not part of {@code café}. Dotted and dotless i are one letter. No locale is consulted.
 */
final class Folding {
    /** What {@link #simple} gives for a char that cannot be folded without its neighbours, or that becomes none or several. */
    static final char NOT_SIMPLE = '\uFFFF';

    private static final int DOT_ABOVE = 0x0307;
    private static final int FIRST_HANGUL_VOWEL = 0x1160;
    private static final int LAST_HANGUL_FINAL = 0x11FF;

    /** The JDK sorts a letter's marks in quadratic time. Unicode's stream-safe format also stops at 30. */
    private static final int MAX_MARKS = 30;

    private static final char[] SIMPLE = simpleFoldings();

    private Folding() {}

    /** The one char that this one folds to when no mark follows it, or {@link #NOT_SIMPLE}. */
    static char simple(char c) {
        return SIMPLE[c];
    }

    /** The folded keywords, less any that has nothing left to look for. */
    static List<String> keywords(List<String> keywords) {
        return keywords.stream()
                .map(Folding::fold)
                .filter(keyword -> !keyword.isEmpty())
                .toList();
    }

    /** Folds a text in linear time. */
    static String fold(String typed) {
        String text = Lookalikes.plain(typed);
        StringBuilder folded = new StringBuilder(text.length());
        for (int start = 0, end; start < text.length(); start = end) {
            end = endOfLetter(text, start);
            char simple = simple(text.charAt(start));
            if (end == start + 1 && simple != NOT_SIMPLE) {
                folded.append(simple);
            } else {
                folded.append(foldLetter(text.substring(start, end)));
            }
        }
        return folded.toString();
    }

    private static int endOfLetter(String text, int start) {
        int end = start + Character.charCount(text.codePointAt(start));
        for (int marks = 0; marks < MAX_MARKS && end < text.length(); marks++) {
            if (simple(text.charAt(end)) != NOT_SIMPLE || !joinsPrevious(text.codePointAt(end))) {
                break;
            }
            end += Character.charCount(text.codePointAt(end));
        }
        return end;
    }

    private static boolean joinsPrevious(int point) {
        return switch (Character.getType(point)) {
            case Character.NON_SPACING_MARK, Character.COMBINING_SPACING_MARK, Character.ENCLOSING_MARK -> true;
            default -> point >= FIRST_HANGUL_VOWEL && point <= LAST_HANGUL_FINAL;
        };
    }

    /** The JDK has no case folding. Lower, upper and lower again joins the same letters, and ı with i. */
    private static String foldLetter(String letter) {
        String parts = Normalizer.normalize(letter, Normalizer.Form.NFD);
        String upper = lower(parts).toUpperCase(Locale.ROOT);
        String folded = lower(upper);
        return Normalizer.normalize(
                upper.indexOf('I') < 0 ? folded : folded.replace(Character.toString(DOT_ABOVE), ""),
                Normalizer.Form.NFC);
    }

    /** Unlike {@link String#toLowerCase}, this has no special case for a final sigma. */
    private static String lower(String text) {
        StringBuilder lower = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
            lower.appendCodePoint(Character.toLowerCase(text.codePointAt(i)));
        }
        return lower.toString();
    }

    private static char[] simpleFoldings() {
        char[] table = new char[Character.MAX_VALUE + 1];
        for (int c = 0; c < table.length; c++) {
            String plain = Character.isSurrogate((char) c) ? "" : Lookalikes.plain(Character.toString(c));
            String folded = plain.length() != 1 || joinsPrevious(plain.charAt(0)) ? "" : foldLetter(plain);
            table[c] = folded.length() == 1 ? folded.charAt(0) : NOT_SIMPLE;
        }
        return table;
    }
}
