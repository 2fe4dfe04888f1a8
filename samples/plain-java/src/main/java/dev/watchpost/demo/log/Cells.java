package dev.watchpost.demo.log;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** Makes cells that look the same compare the same. */
final class Cells {
    private static final Pattern ODD_SPACE = Pattern.compile("[\\u00a0\\u202f\\u2007\\ufeff\\x00]");
    private static final Pattern SPACES = Pattern.compile("\\s+");
    private static final Pattern INVISIBLE = Pattern.compile("[\\u00ad\\u200b\\u200e\\u200f\\u202a-\\u202e\\u2060]");
    private static final Pattern APOSTROPHE = Pattern.compile("[‘’ʼ´]");
    private static final Pattern DASH = Pattern.compile("\\p{Pd}");
    private static final int QUOTED_LENGTH = 60;

    private Cells() {}

    /** A value: its accents composed, its spaces plain, none around it, and nothing invisible in it. */
    static String value(String cell) {
        String visible = INVISIBLE.matcher(cell).replaceAll("");
        return Normalizer.normalize(ODD_SPACE.matcher(visible).replaceAll(" "), Normalizer.Form.NFC)
                .strip();
    }

    /** A value with its full-width letters and digits as the plain ones. */
    static String narrow(String value) {
        return Normalizer.normalize(value, Normalizer.Form.NFKC);
    }

    /** A heading or keyword, for which letter case, width, kind of dash or apostrophe and a closing full stop mean nothing either. */
    static String keyword(String cell) {
        String straight = APOSTROPHE.matcher(value(cell)).replaceAll("'");
        String word = DASH.matcher(narrow(straight)).replaceAll("-").toLowerCase(Locale.ROOT);
        return SPACES.matcher(word.length() > 1 && word.endsWith(".") ? word.substring(0, word.length() - 1) : word)
                .replaceAll(" ");
    }

    /** A cell as a message shows it. */
    static String quoted(String cell) {
        boolean fits = cell.codePointCount(0, cell.length()) <= QUOTED_LENGTH;
        String shown = fits ? cell : cell.substring(0, cell.offsetByCodePoints(0, QUOTED_LENGTH)) + "...";
        return '"' + SPACES.matcher(shown).replaceAll(" ") + '"';
    }
}
