package dev.watchpost.tools.internal.poll;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.internal.document.Document;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.tools.internal.sql.AllowedView;
import dev.watchpost.tools.internal.sql.Dialect;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A {@code poll} trigger's settings, and the queries that follow from them.
 *
 * @param tenant the column that must equal the tenant; empty if every tenant sees every row
 */
record PollQuery(Dialect dialect, String view, String key, String column, String tenant, Duration late) {
    private static final String STAMP = "watchpost_stamp";
    private static final String KEY = "watchpost_key";
    private static final Pattern TIME =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)[ T](\\d\\d:\\d\\d:\\d\\d)[.\\d]*(Z|\\+00)?");
    private static final Duration FURTHEST_ZONE = Duration.ofHours(14);

    /** A row, with its stamp and key in a form that the database reads back exactly. */
    record Row(JsonNode stamp, JsonNode key, ObjectNode values) {
        /** Of all its values, so that a second change under the same stamp shows. */
        String hash() {
            return Text.sha256(Json.write(values)).substring(0, 20);
        }

        /** A row that is dated in the future must not lift the floor above all that come after it. */
        boolean isAhead(Instant now, Duration late) {
            Matcher time = TIME.matcher(stamp.asText());
            if (!time.matches()) {
                return stamp.asText().equals("infinity");
            }
            // With no zone, the time may be that of any.
            Instant latest = now.plus(time.group(3) == null ? FURTHEST_ZONE : Duration.ZERO)
                    .plus(late.dividedBy(2));
            return (time.group(1) + "T" + time.group(2)).compareTo(latest.toString()) > 0;
        }
    }

    static PollQuery of(JsonNode settings, Dialect dialect) {
        return Document.json(settings).read(root -> {
            Fields fields = root.fields();
            Function<String, String> name =
                    text -> AllowedView.parse(text, dialect).spelling();
            return new PollQuery(
                    dialect,
                    fields.get("view").required().parsed(name).orElse(""),
                    fields.get("key").parsed(name).orElse("id"),
                    fields.get("column").parsed(name).orElse("updated_at"),
                    fields.get("tenant").parsed(name).orElse(""),
                    fields.get("late").duration().orElse(Duration.ofMinutes(2)));
        });
    }

    String newestFirst() {
        return select() + " ORDER BY v." + column + " DESC, v." + key + " DESC";
    }

    /** The rows above the floor, if there is one, and after a stamp and key, if those are given. */
    String oldestFirst(JsonNode floor, JsonNode after) {
        StringBuilder sql = new StringBuilder(select());
        if (!floor.isMissingNode()) {
            sql.append(" AND v.%s > %s".formatted(column, literal(floor)));
        }
        if (!after.isMissingNode()) {
            sql.append(" AND v.%1$s >= %2$s AND (v.%1$s > %2$s OR v.%3$s > %4$s)"
                    .formatted(column, literal(after.get(0)), key, literal(after.get(1))));
        }
        return sql + " ORDER BY v." + column + ", v." + key;
    }

    Row row(ObjectNode values) {
        return new Row(values.remove(STAMP), values.remove(KEY), values);
    }

    private String select() {
        return "SELECT %s AS %s, %s AS %s, v.* FROM %s v WHERE v.%s IS NOT NULL AND v.%s IS NOT NULL%s"
                .formatted(
                        exact(column),
                        STAMP,
                        exact(key),
                        KEY,
                        view,
                        column,
                        key,
                        tenant.isEmpty() ? "" : " AND v." + tenant + " = :tenant");
    }

    /** PostgreSQL reads a quoted value as the column's type. The others tell numbers from text, as JSON does. */
    private String exact(String name) {
        return dialect == Dialect.POSTGRESQL ? "CAST(v." + name + " AS text)" : "v." + name;
    }

    private String literal(JsonNode value) {
        return value.isNumber() ? value.asText() : dialect.quote(value.asText());
    }
}
