package dev.watchpost.jdbc.internal.table;

import java.util.List;
import java.util.stream.Stream;

/**
 * The columns of a table that may hold what a customer wrote, or what a model or a person made of it. A test holds the
 * list against the database's catalogue.
 *
 * @param key with the tenant, tells a row from the others
 */
public record TextColumns(String table, List<String> key, List<String> plain, List<String> json) {
    /** Memory is not here, since it may be in the host's own store. */
    public static final List<TextColumns> ALL = List.of(
            of("wp_alerts", "id", "reason verdict", "content"),
            of("wp_approvals", "id", "title effect reason", "proposal edits"),
            of("wp_artifacts", "id", "", "payload"),
            of("wp_attempts", "subject agent tag", "problem", ""),
            of("wp_audit", "seq", "target", ""),
            of("wp_backtest_lines", "backtest_id seq", "", "content"),
            of("wp_backtests", "id", "", "summary"),
            of("wp_breakers", "dependency", "detail", ""),
            of("wp_events", "id", "", "payload"),
            of("wp_feedback", "id", "title", "votes"),
            of("wp_feedback_cases", "run_id", "", "frozen"),
            of("wp_memory_operations", "agent id", "", "outcome"),
            of("wp_owed", "id", "detail", "input"),
            of("wp_request_counts", "hour endpoint outcome", "last_reason", ""),
            of("wp_runs", "id", "detail output", "input labels"),
            of("wp_silences", "id", "reason", ""),
            of("wp_steps", "run_id number", "", "input output"),
            of("wp_trail", "written_at seq", "detail", ""),
            of("wp_turns", "run_id", "", "exchanges"),
            of("wp_workflow_steps", "workflow_run_id number", "detail", ""));

    public List<String> all() {
        return Stream.concat(plain.stream(), json.stream()).toList();
    }

    private static TextColumns of(String table, String key, String plain, String json) {
        return new TextColumns(table, names(key), names(plain), names(json));
    }

    private static List<String> names(String spaced) {
        return spaced.isEmpty() ? List.of() : List.of(spaced.split(" ", -1));
    }
}
