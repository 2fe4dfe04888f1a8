package dev.watchpost.jdbc.internal.table;

import java.util.List;

/** The tables in which the renaming of an agent changes a column. A test holds both lists against the database's catalogue. */
public final class RenamedTables {
    /** Those that have a column named {@code agent}, apart from the timers, whose tasks must move with them. */
    public static final List<String> BY_AGENT = List.of(
            "wp_alerts",
            "wp_approvals",
            "wp_artifacts",
            "wp_attempts",
            "wp_audit",
            "wp_baselines",
            "wp_cooldowns",
            "wp_daily_spend",
            "wp_declines",
            "wp_failure_streaks",
            "wp_feedback",
            "wp_feedback_cases",
            "wp_memories",
            "wp_memory_entries",
            "wp_memory_operations",
            "wp_owed",
            "wp_precision_alarms",
            "wp_reservations",
            "wp_runs",
            "wp_silences",
            "wp_trail",
            "wp_turns",
            "wp_usage",
            "wp_workflow_steps");

    /** Those that have a column named {@code tag}. A bare flag key in it stays as it is. */
    public static final List<String> BY_TAG = List.of(
            "wp_alerts",
            "wp_attempts",
            "wp_claims",
            "wp_declines",
            "wp_episodes",
            "wp_feedback",
            "wp_first_scans",
            "wp_silences",
            "wp_trail");

    private RenamedTables() {}
}
