package dev.watchpost.slack.internal.markdown;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Shortens and divides text, never inside what a reader sees as one character. Lengths are in UTF-16 units. */
public enum Cutter {
    PLAIN("\\X"),
    /** Also keeps links and escapes whole. */
    MRKDWN("<[^>]*>|&(?:amp|lt|gt);|\\X");

    @SuppressWarnings("ImmutableEnumChecker") // A Pattern is immutable.
    private final Pattern unit;

    Cutter(String unit) {
        this.unit = Pattern.compile(unit);
    }

    /** The text, or its start and an ellipsis. */
    public String cut(String text, int max) {
        return text.length() <= max ? text : text.substring(0, end(text, 0, max - 1, false)) + "…";
    }

    /** The whole text in pieces, none blank, that end at a line or a word where they can. */
    public List<String> pieces(String text, int max) {
        List<String> pieces = new ArrayList<>();
        for (int start = 0; start < text.length(); ) {
            int end = text.length() - start <= max ? text.length() : end(text, start, max, true);
            String piece = text.substring(start, end).stripTrailing();
            if (!piece.isEmpty()) {
                pieces.add(piece);
            }
            start = end;
        }
        return pieces;
    }

    private int end(String text, int start, int max, boolean atSpace) {
        int limit = start + max;
        int anywhere = start;
        int afterWord = start;
        int afterLine = start;
        for (Matcher next = unit.matcher(text).region(start, text.length()); next.find() && next.end() <= limit; ) {
            anywhere = next.end();
            char last = text.charAt(anywhere - 1);
            afterWord = last == ' ' ? anywhere : afterWord;
            afterLine = last == '\n' ? anywhere : afterLine;
        }
        if (anywhere == start) {
            // One letter under thousands of accents.
            return Character.isLowSurrogate(text.charAt(limit)) ? limit - 1 : limit;
        }
        int half = start + max / 2;
        if (atSpace && afterLine > half) {
            return afterLine;
        }
        return atSpace && afterWord > half ? afterWord : anywhere;
    }
}
