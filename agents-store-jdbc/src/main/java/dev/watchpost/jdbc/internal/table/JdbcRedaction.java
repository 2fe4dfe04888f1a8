package dev.watchpost.jdbc.internal.table;

import dev.watchpost.dispatch.retention.RedactionTable;
import dev.watchpost.dispatch.retention.Redactor;
import dev.watchpost.jdbc.internal.sql.Row;
import dev.watchpost.jdbc.internal.sql.Sql;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

record JdbcRedaction(Sql sql) implements RedactionTable {
    private static final Set<String> NUMBERS = Set.of("seq", "number", "hour", "written_at");
    private static final Set<String> OF_RUNS = Set.of("wp_runs", "wp_steps");

    @Override
    public List<Found> search(String tenant, List<String> clues) {
        List<Found> found = new ArrayList<>();
        for (TextColumns columns : TextColumns.ALL) {
            String text = columns.all().stream()
                    .map(name -> "coalesce(" + name + ", '')")
                    .collect(Collectors.joining(" || "));
            String query = "SELECT " + String.join(", ", columns.key()) + " FROM " + columns.table()
                    + " WHERE tenant = ? AND ("
                    + String.join(" OR ", Collections.nCopies(clues.size(), "lower(" + text + ") LIKE ?")) + ")";
            Stream<String> patterns = clues.stream().map(clue -> "%" + clue + "%");
            found.addAll(sql.list(
                    query,
                    row -> found(columns, row),
                    Stream.concat(Stream.of(tenant), patterns).toArray()));
        }
        return found;
    }

    private static Found found(TextColumns columns, Row row) {
        List<Object> key = columns.key().stream()
                .<Object>map(name -> NUMBERS.contains(name) ? (Object) row.number(name) : row.text(name))
                .toList();
        return new Found(
                JdbcErasure.kind(columns.table()), key, OF_RUNS.contains(columns.table()) ? (String) key.get(0) : null);
    }

    @Override
    public boolean redact(String tenant, Found found, Redactor redactor) {
        TextColumns columns = TextColumns.ALL.stream()
                .filter(each -> JdbcErasure.kind(each.table()).equals(found.kind()))
                .findFirst()
                .orElseThrow();
        String where = " WHERE tenant = ? AND " + String.join(" = ? AND ", columns.key()) + " = ?";
        List<Object> key =
                Stream.concat(Stream.of(tenant), found.key().stream()).toList();
        Map<String, String> changes = sql.first(
                        "SELECT * FROM " + columns.table() + where + " {for update}",
                        row -> changes(columns, row, redactor),
                        key.toArray())
                .orElse(Map.of());
        changes.forEach((column, text) -> sql.update(
                "UPDATE " + columns.table() + " SET " + column + " = ?" + where,
                Stream.concat(Stream.of(text), key.stream()).toArray()));
        return !changes.isEmpty();
    }

    private static Map<String, String> changes(TextColumns columns, Row row, Redactor redactor) {
        Map<String, String> changes = new HashMap<>();
        for (String column : columns.all()) {
            String before = row.optionalText(column).orElse("");
            String after = columns.json().contains(column) ? redactor.inJson(before) : redactor.inText(before);
            if (!after.equals(before)) {
                changes.put(column, after);
            }
        }
        return changes;
    }

    @Override
    public List<String> runsAtWork(String tenant) {
        return sql.list("SELECT id FROM wp_runs WHERE tenant = ? AND working", row -> row.text("id"), tenant);
    }

    @Override
    public List<String> memoryOwners(String tenant) {
        return sql.list(
                "SELECT slug FROM wp_definitions WHERE tenant = ? UNION SELECT agent FROM wp_memories WHERE tenant = ?",
                row -> row.text("slug"),
                tenant,
                tenant);
    }
}
