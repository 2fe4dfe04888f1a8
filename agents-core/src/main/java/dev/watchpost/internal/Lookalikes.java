package dev.watchpost.internal;

import static java.util.Objects.requireNonNullElse;

import java.text.Normalizer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Gives one spelling to text that reads the same: curly quotes become straight ones, dashes hyphens, wide letters and
 * ligatures plain letters, and what cannot be seen goes. ASCII, letter case and accents stay as they are. What a
 * character is comes from the JDK's Unicode data: its category, its name and its compatibility form.
 */
public final class Lookalikes {
    /** A longer compatibility form is a whole phrase, and would let a text grow eighteen times. */
    private static final int LONGEST_FORM = 4;

    /** Unicode has no property for these kinds, but names them regularly. */
    private static final Map<Pattern, String> KINDS = Map.of(
            Pattern.compile(
                    ".*SINGLE.* QUOTATION MARK.*|(MODIFIER LETTER )?(APOSTROPHE|PRIME|TURNED COMMA|ACUTE ACCENT)"),
            "'",
            Pattern.compile(".*DOUBLE.* QUOTATION MARK.*|(MODIFIER LETTER )?DOUBLE (APOSTROPHE|PRIME)"),
            "\"",
            Pattern.compile("MINUS SIGN"),
            "-",
            Pattern.compile("(FRACTION|DIVISION) SLASH"),
            "/",
            Pattern.compile(".*VARIATION SELECTOR.*|COMBINING GRAPHEME JOINER|ARABIC TATWEEL"),
            "");

    private static final Map<Integer, String> BY_NAME = byName();

    /** The chars that may need replacing, so that all others cost one look-up. */
    private static final BitSet CHANGING = changing();

    private Lookalikes() {}

    /** The text in its plain spelling; the same string if it has that already. */
    public static String plain(String text) {
        int first = 0;
        while (first < text.length() && !CHANGING.get(text.charAt(first))) {
            first++;
        }
        if (first == text.length()) {
            return text;
        }
        StringBuilder plain = new StringBuilder(text.length()).append(text, 0, first);
        for (int i = first; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
            if (CHANGING.get(text.charAt(i))) {
                plain.append(plain(text.codePointAt(i)));
            } else {
                plain.append(text.charAt(i));
            }
        }
        return plain.toString();
    }

    private static String plain(int point) {
        String named = BY_NAME.get(point);
        if (named != null) {
            return named;
        }
        return switch (Character.getType(point)) {
            case Character.FORMAT -> "";
            case Character.DASH_PUNCTUATION -> "-";
            case Character.DECIMAL_DIGIT_NUMBER -> Integer.toString(Character.digit(point, 10));
            default ->
                Character.UnicodeBlock.VARIATION_SELECTORS_SUPPLEMENT.equals(Character.UnicodeBlock.of(point))
                        ? ""
                        : compatibilityForm(point);
        };
    }

    private static String compatibilityForm(int point) {
        String self = Character.toString(point);
        String form = Normalizer.normalize(self, Normalizer.Form.NFKC);
        // Korean letters that stand alone, as in ㅋㅋㅠㅠ, would join into syllables.
        if (form.equals(self)
                || form.length() > LONGEST_FORM
                || Character.UnicodeBlock.HANGUL_COMPATIBILITY_JAMO.equals(Character.UnicodeBlock.of(point))) {
            return self;
        }
        return form.codePoints().mapToObj(Lookalikes::plain).collect(Collectors.joining());
    }

    private static Map<Integer, String> byName() {
        Map<Integer, String> byName = new HashMap<>();
        for (int point = 128; point <= Character.MAX_VALUE; point++) {
            if (mayHaveAKind(point)) {
                String name = requireNonNullElse(Character.getName(point), "");
                for (Map.Entry<Pattern, String> kind : KINDS.entrySet()) {
                    if (kind.getKey().matcher(name).matches()) {
                        byName.put(point, kind.getValue());
                    }
                }
            }
        }
        return Map.copyOf(byName);
    }

    private static boolean mayHaveAKind(int point) {
        return switch (Character.getType(point)) {
            case Character.INITIAL_QUOTE_PUNCTUATION,
                    Character.FINAL_QUOTE_PUNCTUATION,
                    Character.START_PUNCTUATION,
                    Character.END_PUNCTUATION,
                    Character.OTHER_PUNCTUATION,
                    Character.MODIFIER_LETTER,
                    Character.MODIFIER_SYMBOL,
                    Character.MATH_SYMBOL,
                    Character.NON_SPACING_MARK -> true;
            default -> false;
        };
    }

    private static BitSet changing() {
        BitSet changing = new BitSet();
        for (int c = 128; c <= Character.MAX_VALUE; c++) {
            changing.set(c, Character.isSurrogate((char) c) || !plain(c).equals(Character.toString(c)));
        }
        return changing;
    }
}
