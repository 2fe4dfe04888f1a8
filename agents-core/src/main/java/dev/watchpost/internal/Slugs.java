package dev.watchpost.internal;

import dev.watchpost.error.InvalidInputException;
import java.util.regex.Pattern;

/** The form of the names that end up in tags, paths and URLs. */
public final class Slugs {
    /** The longest slug, in chars. */
    public static final int MAX_LENGTH = 64;

    private static final Pattern FORM = Pattern.compile("[a-z0-9]+([-_][a-z0-9]+)*");

    private Slugs() {}

    /** Whether the text is lower-case letters and digits, in words joined by {@code -} or {@code _}. */
    public static boolean isValid(String text) {
        return text.length() <= MAX_LENGTH && FORM.matcher(text).matches();
    }

    /** The text, or {@link InvalidInputException} for the setting if it is no slug. */
    public static String checked(String setting, String text) {
        if (!isValid(text)) {
            throw new InvalidInputException(
                    setting,
                    Spelling.quote(text) + " must be at most " + MAX_LENGTH
                            + " lower-case letters and digits, in words joined by - or _, such as stale-tickets");
        }
        return text;
    }
}
