package dev.watchpost.demo.output;

import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps a ticket's text from steering the terminal that shows it. */
final class Printable {
    private static final Pattern BREAKS = Pattern.compile("\\R|\\t");
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\u202a-\\u202e\\u2066-\\u2069]");

    private Printable() {}

    /** The text on one line, with U+FFFD for each control code and each mark that reverses what follows. */
    static String line(String text) {
        return CONTROLS.matcher(BREAKS.matcher(text).replaceAll(" ")).replaceAll("\uFFFD");
    }

    /** The text's lines, each after an indent. */
    static String lines(String indent, String text) {
        return text.lines().map(line -> indent + line(line)).collect(Collectors.joining("\n"));
    }
}
