package dev.watchpost.ledger;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Text;
import java.math.BigDecimal;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spells a subject, the thing an alert is about, the same way whether it came from SQL, a payload or a model. */
public final class Subjects {
    /** The longest subject, in chars. */
    public static final int MAX_LENGTH = 200;

    private static final Pattern WHOLE_DECIMAL = Pattern.compile("(-?(?:0|[1-9][0-9]*))\\.0+");

    private Subjects() {}

    /**
     * The subject for an id: {@code 42}, {@code 42.0} and {@code "42"} all give {@code "42"}. Text loses the spaces
     * around it and is otherwise kept, leading zeros and letter case included.
     *
     * @param id text, a number, a UUID, or a JSON string or number
     * @throws InvalidInputException if the id is missing, blank, a list or object, or longer than {@link #MAX_LENGTH}
     */
    public static String of(@Nullable Object id) {
        String subject = spell(id);
        if (subject.isEmpty()) {
            throw new InvalidInputException("subject", "must be a number or text that is not blank");
        }
        if (subject.length() > MAX_LENGTH) {
            throw tooLong();
        }
        return subject;
    }

    private static String spell(@Nullable Object id) {
        if (id instanceof JsonNode node) {
            return spell(node.isNumber() ? node.numberValue() : node.textValue());
        }
        if (id instanceof Number number) {
            return Double.isFinite(number.doubleValue()) ? plain(new BigDecimal(number.toString())) : "";
        }
        if (id instanceof CharSequence || id instanceof UUID) {
            String text = Text.clean(id.toString()).strip();
            Matcher whole = WHOLE_DECIMAL.matcher(text);
            return whole.matches() ? whole.group(1) : text;
        }
        return "";
    }

    private static String plain(BigDecimal number) {
        if (Math.abs(number.scale()) > MAX_LENGTH) {
            throw tooLong();
        }
        return number.stripTrailingZeros().toPlainString();
    }

    private static InvalidInputException tooLong() {
        return new InvalidInputException("subject", "is longer than " + MAX_LENGTH + " characters");
    }
}
