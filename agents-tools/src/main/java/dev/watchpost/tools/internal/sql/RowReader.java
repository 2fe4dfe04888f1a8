package dev.watchpost.tools.internal.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.internal.UnreadableRow;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one result into JSON. */
final class RowReader {
    private static final int MAX_COLUMNS = 200;

    final List<String> columns;

    /** The place of the column named {@code subject}, counted from 1; 0 if there is none. */
    final int subjectColumn;

    private final Sandbox sandbox;

    RowReader(Sandbox sandbox, ResultSetMetaData metadata) throws SQLException {
        List<String> names = columnNames(metadata);
        this.sandbox = sandbox;
        this.columns = names;
        this.subjectColumn = IntStream.rangeClosed(1, names.size())
                .filter(column -> names.get(column - 1).equalsIgnoreCase("subject"))
                .findFirst()
                .orElse(0);
    }

    ObjectNode read(ResultSet rows) throws SQLException {
        ObjectNode row = Json.object();
        for (int i = 0; i < columns.size(); i++) {
            row.set(columns.get(i), node(sandbox.value(rows, i + 1)));
        }
        return row;
    }

    /** The row, or an {@link UnreadableRow} if the driver cannot convert one of its values. */
    ObjectNode readOrName(ResultSet rows) throws SQLException {
        try {
            return read(rows);
        } catch (SQLException | DateTimeException | IllegalArgumentException e) {
            if (e instanceof SQLException failure && sandbox.isPassing(failure)) {
                throw failure;
            }
            return UnreadableRow.of(subject(rows), "the database's driver cannot read one of its values");
        }
    }

    /** Reads a row of {@link Sandbox#prepareMeasured}. */
    ObjectNode readMeasured(ResultSet rows) throws SQLException {
        return rows.getBoolean(columns.size() + 1)
                ? UnreadableRow.of(
                        subject(rows),
                        "it has more than " + Sandbox.MAX_VALUE_BYTES + " bytes; select less of it, as with substr()")
                : readOrName(rows);
    }

    JsonNode subjectOf(ObjectNode row) {
        boolean whole = subjectColumn > 0 && UnreadableRow.problemOf(row).isEmpty();
        return row.path(whole ? columns.get(subjectColumn - 1) : "subject");
    }

    private JsonNode subject(ResultSet rows) {
        try {
            return node(subjectColumn == 0 ? null : sandbox.value(rows, subjectColumn));
        } catch (SQLException | DateTimeException | IllegalArgumentException e) {
            return NullNode.getInstance();
        }
    }

    /** A name that repeats gets a number, so that no value of a row is lost. */
    private static List<String> columnNames(ResultSetMetaData metadata) throws SQLException {
        if (metadata.getColumnCount() > MAX_COLUMNS) {
            throw SqlGuard.refusal("selects more than " + MAX_COLUMNS + " columns");
        }
        Set<String> names = new LinkedHashSet<>();
        for (int column = 1; column <= metadata.getColumnCount(); column++) {
            String label = metadata.getColumnLabel(column);
            String name = label;
            for (int number = 2; !names.add(name); number++) {
                name = label + "_" + number;
            }
        }
        return List.copyOf(names);
    }

    private static JsonNode node(@Nullable Object value) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (value == null) {
            return nodes.nullNode();
        } else if (value instanceof Boolean flag) {
            return nodes.booleanNode(flag);
        } else if (value instanceof BigDecimal decimal) {
            return nodes.numberNode(decimal);
        } else if (value instanceof Double || value instanceof Float) {
            return nodes.numberNode(Double.parseDouble(value.toString()));
        } else if (value instanceof Number number) {
            // As a parser would read it back, so that a row equals its stored copy.
            return number.longValue() == number.intValue()
                    ? nodes.numberNode(number.intValue())
                    : nodes.numberNode(number.longValue());
        }
        return nodes.textNode(
                value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : Text.clean(value.toString()));
    }
}
