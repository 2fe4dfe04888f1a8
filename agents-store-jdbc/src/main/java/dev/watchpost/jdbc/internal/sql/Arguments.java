package dev.watchpost.jdbc.internal.sql;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import java.sql.Types;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.argument.Argument;
import org.jspecify.annotations.Nullable;

/** Binds our types the same way everywhere. A value is read at once, since its statement may be sent later. */
public final class Arguments {
    /** A time in one of db-scheduler's columns, which are not ours to choose. */
    public record TaskTime(Instant instant) {}

    private record Null(int sqlType) {}

    private Arguments() {}

    /** For a busy statement: PostgreSQL's driver prepares it anew whenever a value and a null of no type alternate. */
    public static Object textOrNull(@Nullable Object text) {
        return text == null ? new Null(Types.VARCHAR) : text;
    }

    public static Object timeOrNull(@Nullable Instant time) {
        return time == null ? new Null(Types.BIGINT) : time;
    }

    static List<Argument> of(Dialect dialect, @Nullable Object[] values) {
        List<Argument> arguments = new ArrayList<>(values.length);
        for (Object value : values) {
            arguments.add(argument(dialect, value));
        }
        return arguments;
    }

    private static Argument argument(Dialect dialect, @Nullable Object value) {
        if (value instanceof String || value instanceof Enum<?> || value instanceof JsonNode) {
            String text = text(value);
            return (position, statement, context) -> statement.setString(position, text);
        } else if (value instanceof Instant instant) {
            return (position, statement, context) -> statement.setLong(position, instant.toEpochMilli());
        } else if (value instanceof Optional<?> optional) {
            return argument(dialect, optional.orElse(null));
        } else if (value instanceof Collection<?> values) {
            List<String> texts = values.stream().map(Arguments::text).toList();
            return (position, statement, context) -> dialect.bindList(statement, position, texts);
        } else if (value instanceof TaskTime time) {
            return (position, statement, context) ->
                    dialect.forScheduler().setInstant(statement, position, time.instant());
        } else if (value instanceof Null typed) {
            return (position, statement, context) -> statement.setNull(position, typed.sqlType());
        }
        return (position, statement, context) -> statement.setObject(position, value);
    }

    private static String text(Object value) {
        if (value instanceof JsonNode json) {
            return Json.write(Json.clean(json));
        }
        return value instanceof Enum<?> constant ? Text.name(constant) : Text.clean(value.toString());
    }
}
