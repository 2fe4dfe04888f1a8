package dev.watchpost.agent.internal;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Spelling;
import dev.watchpost.watch.internal.WatchRows;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Fills the columns of a row into a title or summary, in one pass. */
public final class RowTemplate {
    private static final String NAME = " *+([\\p{L}_][\\p{L}\\p{N}_ ]*+)";

    /** Doubled braces count too, since other template languages teach them. */
    private static final Pattern COLUMN = Pattern.compile("\\{\\{" + NAME + "}}|\\{" + NAME + "}");

    private RowTemplate() {}

    /** Throws {@link InvalidInputException} if the title names a column that the row lacks. */
    public static String title(WatchQuery query, JsonNode row) {
        return query.title()
                .map(title -> fill(title, row, "title of " + query.tag()))
                .orElse(query.tag());
    }

    public static String summary(WatchQuery query, JsonNode row) {
        return query.summary()
                .map(summary -> fill(summary, row, "summary of " + query.tag()))
                .orElse("");
    }

    /** Throws {@link InvalidInputException} if these columns lack the subject, or one that the title or summary names. */
    public static void check(WatchQuery query, List<String> columns) {
        ObjectNode row = Json.object();
        columns.forEach(row::putNull);
        query.similar().ifPresent(search -> row.putArray(WatchRows.SIMILAR));
        WatchRows.subjectColumn(row);
        title(query, row);
        summary(query, row);
    }

    private static String fill(String template, JsonNode row, String setting) {
        return COLUMN.matcher(template).replaceAll(match -> {
            String column = requireNonNullElse(match.group(1), match.group(2)).strip();
            JsonNode value = find(column, row, setting);
            return Matcher.quoteReplacement(
                    value.isArray() && column.equalsIgnoreCase("similar") ? subjects(value) : text(value));
        });
    }

    private static JsonNode find(String column, JsonNode row, String setting) {
        if (row.has(column)) {
            return row.get(column);
        }
        for (Map.Entry<String, JsonNode> field : row.properties()) {
            if (field.getKey().equalsIgnoreCase(column)) {
                return field.getValue();
            }
        }
        List<String> columns = row.properties().stream().map(Map.Entry::getKey).toList();
        throw new InvalidInputException(
                setting, "the query has no column " + Spelling.quote(column) + "; " + Spelling.advice(column, columns));
    }

    private static String subjects(JsonNode candidates) {
        return candidates
                .valueStream()
                .map(candidate -> text(candidate.path("subject")))
                .collect(Collectors.joining(", "));
    }

    private static String text(JsonNode value) {
        if (value.isFloatingPointNumber() && Double.isFinite(value.doubleValue())) {
            return new BigDecimal(value.asText()).stripTrailingZeros().toPlainString();
        }
        if (value.isContainerNode()) {
            return value.toString();
        }
        return value.isNull() ? "" : value.asText();
    }
}
