package dev.watchpost.backtest.internal;

import java.util.Locale;

/** Writes markup. Text reaches a page only through {@link #add}, which escapes it. */
final class Html {
    private final StringBuilder page = new StringBuilder();

    /** Adds markup that is written in our code, in which each {@code %s} stands for a value as text. */
    Html add(String markup, Object... values) {
        String[] parts = markup.split("%s", -1);
        for (int i = 0; i < values.length; i++) {
            page.append(parts[i]).append(escape(show(values[i])));
        }
        page.append(parts[values.length]).append('\n');
        return this;
    }

    static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    private static String show(Object value) {
        return value instanceof Double length ? String.format(Locale.ROOT, "%.1f", length) : value.toString();
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    @Override
    public String toString() {
        return page.toString();
    }
}
