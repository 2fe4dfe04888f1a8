package dev.watchpost.jdbc.internal.table;

import java.util.List;
import java.util.stream.Stream;

/** The tables that erasure empties. A test holds both lists against the database's catalogue. */
public final class ErasedTables {
    /** Those that have a column named {@code subject}. */
    public static final List<String> BY_SUBJECT = List.of(
            "wp_alerts",
            "wp_approvals",
            "wp_attempts",
            "wp_artifacts",
            "wp_audit",
            "wp_backtest_lines",
            "wp_case_subjects",
            "wp_claims",
            "wp_cooldowns",
            "wp_declines",
            "wp_episodes",
            "wp_escalations",
            "wp_events",
            "wp_feedback",
            "wp_owed",
            "wp_review_changes",
            "wp_reviews",
            "wp_run_marks",
            "wp_runs",
            "wp_silences",
            "wp_trail",
            "wp_turns",
            "wp_workflow_steps");

    /** Those that have a column named {@code tenant}. */
    public static final List<String> BY_TENANT = Stream.concat(
                    BY_SUBJECT.stream(),
                    Stream.of(
                            "wp_backtests",
                            "wp_baselines",
                            "wp_breakers",
                            "wp_budget_notices",
                            "wp_callback_tasks",
                            "wp_channels",
                            "wp_daily_spend",
                            "wp_definitions",
                            "wp_delivery_tasks",
                            "wp_failure_streaks",
                            "wp_first_scans",
                            "wp_feedback_cases",
                            "wp_heads",
                            "wp_imports",
                            "wp_memories",
                            "wp_memory_entries",
                            "wp_memory_operations",
                            "wp_past_counts",
                            "wp_precision_alarms",
                            "wp_request_counts",
                            "wp_reservations",
                            "wp_run_tasks",
                            "wp_sign_outs",
                            "wp_skills",
                            "wp_steps",
                            "wp_tasks",
                            "wp_tenants",
                            "wp_timers",
                            "wp_usage"))
            .toList();

    private ErasedTables() {}
}
