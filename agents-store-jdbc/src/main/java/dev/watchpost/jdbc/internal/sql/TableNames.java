package dev.watchpost.jdbc.internal.sql;

import static java.util.Objects.requireNonNullElse;

import dev.watchpost.error.InvalidInputException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts the host's schema and prefix in the place of {@code wp_} in our SQL. */
public record TableNames(String schema, String prefix) {
    public static final TableNames DEFAULT = new TableNames("", "watchpost_");

    private static final Pattern FORM = Pattern.compile("(?:([a-z_][a-z0-9_]{0,29})\\.)?([a-z_][a-z0-9_]{0,29})?");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\bwp(i?)_");

    public static TableNames of(String text) {
        Matcher parts = FORM.matcher(text);
        if (text.isEmpty() || !parts.matches()) {
            throw new InvalidInputException(
                    "prefix",
                    "must be like 'watchpost_', 'agents.' or 'agents.wp_', in lower case and up to 30 characters a part");
        }
        return new TableNames(requireNonNullElse(parts.group(1), ""), requireNonNullElse(parts.group(2), ""));
    }

    public String apply(String sql) {
        String qualified = schema.isEmpty() ? prefix : '"' + schema + "\"." + prefix;
        // An index lives in its table's schema, and may not name it.
        return PLACEHOLDER.matcher(sql).replaceAll(match -> match.group(1).isEmpty() ? qualified : prefix);
    }
}
