package dev.watchpost.skill.internal;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Spelling;
import dev.watchpost.internal.Text;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** The forms of a skill's name and description, as the Agent Skills specification has them. */
public final class SkillNames {
    private static final int MAX_LENGTH = 64;
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+");
    private static final Pattern SPACE = Pattern.compile("[\\h\\v]+");

    private SkillNames() {}

    public static String checked(String name) {
        String composed = Normalizer.normalize(name, Normalizer.Form.NFKC);
        if (composed.isEmpty() || !nearest(composed).equals(composed)) {
            throw new InvalidInputException(
                    "name",
                    Spelling.quote(name) + " must be at most " + MAX_LENGTH
                            + " lower-case letters and digits, in words joined by -, such as refund-policy");
        }
        return composed;
    }

    /** The valid name that is most like the text; empty if the text has no letter or digit. */
    static String nearest(String text) {
        String lower = Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
        String words = BETWEEN_WORDS.matcher(lower).replaceAll(" ").strip();
        int end = words.offsetByCodePoints(0, Math.min(MAX_LENGTH, words.codePointCount(0, words.length())));
        return words.substring(0, end).strip().replace(' ', '-');
    }

    public static String oneLine(String text) {
        return SPACE.matcher(Text.clean(text)).replaceAll(" ").strip();
    }
}
