package dev.watchpost.internal;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;

/** Compares words as people type them, and suggests the one that they meant. */
public final class Spelling {
    private static final int LONGEST_WORD = 80;

    private Spelling() {}

    /** The text in quotes, cut to a length that suits a message. */
    public static String quote(String text) {
        return "'" + Text.cut(text, LONGEST_WORD) + "'";
    }

    /** The word in lower case and without {@code _}, {@code -} or spaces. */
    public static String fold(String word) {
        StringBuilder folded = new StringBuilder(word.length());
        word.codePoints()
                .filter(point -> point != '_' && point != '-' && !Character.isSpaceChar(point))
                .forEach(point -> folded.appendCodePoint(Character.toLowerCase(point)));
        return folded.toString();
    }

    /** "did you mean ...?" if one of the valid words is near, or else all of them. */
    public static String advice(String word, Collection<String> valid) {
        return nearest(word, valid)
                .map(nearest -> "did you mean '" + nearest + "'?")
                .orElseGet(() -> "use one of " + String.join(", ", valid));
    }

    /** The valid word that is the fewest edits away, unless even that is too far to be a slip. */
    public static Optional<String> nearest(String word, Collection<String> valid) {
        String typed = fold(Text.cut(word, LONGEST_WORD));
        return valid.stream()
                .min(Comparator.comparingInt(candidate -> edits(typed, fold(candidate))))
                .filter(candidate -> edits(typed, fold(candidate)) <= Math.max(2, typed.length() / 3));
    }

    private static int edits(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 0; j < to.length(); j++) {
                int replace = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replace, Math.min(row[j], row[j + 1]) + 1);
            }
        }
        return row[to.length()];
    }
}
