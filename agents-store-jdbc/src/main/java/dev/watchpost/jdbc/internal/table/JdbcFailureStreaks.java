package dev.watchpost.jdbc.internal.table;

import dev.watchpost.dispatch.alarm.FailureStreakTable;
import dev.watchpost.jdbc.internal.sql.Sql;

record JdbcFailureStreaks(Sql sql) implements FailureStreakTable {
    @Override
    public int addFailure(String tenant, String agent) {
        return (int) sql.number("""
                INSERT INTO wp_failure_streaks AS streak (tenant, agent, failures) VALUES (?, ?, 1)
                ON CONFLICT (tenant, agent) DO UPDATE SET failures = streak.failures + 1 RETURNING failures""", tenant, agent);
    }

    @Override
    public int clearFailures(String tenant, String agent) {
        return (int) sql.number(
                "DELETE FROM wp_failure_streaks WHERE tenant = ? AND agent = ? RETURNING failures", tenant, agent);
    }
}
