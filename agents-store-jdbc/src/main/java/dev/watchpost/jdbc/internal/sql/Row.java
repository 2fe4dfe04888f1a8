package dev.watchpost.jdbc.internal.sql;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.model.Usage;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The current row of a result, read back into the types that {@link Sql} binds. */
public record Row(ResultSet results) {
    @FunctionalInterface
    private interface Read<T> {
        T get() throws SQLException;
    }

    public String text(String column) {
        return optionalText(column).orElseThrow();
    }

    public Optional<String> optionalText(String column) {
        return read(() -> Optional.ofNullable(results.getString(column)));
    }

    public long number(String column) {
        return read(() -> results.getLong(column));
    }

    public double fraction(String column) {
        return read(() -> results.getDouble(column));
    }

    long firstNumber() {
        return read(() -> results.getLong(1));
    }

    public int integer(String column) {
        return Math.toIntExact(number(column));
    }

    public boolean flag(String column) {
        return read(() -> results.getBoolean(column));
    }

    public byte[] bytes(String column) {
        return read(() -> results.getBytes(column));
    }

    public Instant time(String column) {
        return Instant.ofEpochMilli(number(column));
    }

    public Optional<Instant> optionalTime(String column) {
        Instant time = time(column);
        return read(results::wasNull) ? Optional.empty() : Optional.of(time);
    }

    public Instant taskTime(Dialect dialect, String column) {
        return read(() -> dialect.forScheduler().getInstant(results, column));
    }

    public JsonNode json(String column) {
        return Json.parse(text(column));
    }

    public <E extends Enum<E>> E constant(String column, Class<E> type) {
        return optionalConstant(column, type).orElseThrow();
    }

    public <E extends Enum<E>> Optional<E> optionalConstant(String column, Class<E> type) {
        return optionalText(column).map(name -> Enum.valueOf(type, name.toUpperCase(Locale.ROOT)));
    }

    public Usage usage() {
        return new Usage(
                number("input_tokens"),
                number("cache_write_tokens"),
                number("cache_read_tokens"),
                number("output_tokens"));
    }

    /** A JSON object of strings, in its order. */
    public static Map<String, String> texts(JsonNode object) {
        Map<String, String> texts = new LinkedHashMap<>();
        object.properties()
                .forEach(member -> texts.put(member.getKey(), member.getValue().asText()));
        return Collections.unmodifiableMap(texts);
    }

    private static <T> T read(Read<T> read) {
        try {
            return read.get();
        } catch (SQLException e) {
            throw Database.unavailable(e);
        }
    }
}
