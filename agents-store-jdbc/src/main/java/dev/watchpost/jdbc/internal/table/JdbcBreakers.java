package dev.watchpost.jdbc.internal.table;

import dev.watchpost.jdbc.internal.sql.Row;
import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.run.internal.owed.BreakerRow;
import dev.watchpost.run.internal.owed.BreakerTable;
import java.util.List;
import java.util.Optional;

record JdbcBreakers(Sql sql) implements BreakerTable {
    /** One that nothing waits for may never be tried again, as when its agent has gone or has another model. */
    static final String HOLDING_UP = " FROM wp_breakers b WHERE probe_at IS NOT NULL"
            + " AND (SELECT 1 FROM wp_owed o WHERE o.tenant = b.tenant AND o.dependency = b.dependency LIMIT 1) = 1";

    private static final String ALL = "SELECT * FROM wp_breakers WHERE tenant = ?";

    @Override
    public void save(BreakerRow breaker) {
        sql.update(
                """
                INSERT INTO wp_breakers (tenant, dependency, failures, failing_since, worked_at, probe_at, told, detail) VALUES (?, ?, ?, ?, ?, ?, ?, ?)
                ON CONFLICT (tenant, dependency) DO UPDATE SET failures = excluded.failures, failing_since = excluded.failing_since,
                    worked_at = excluded.worked_at, probe_at = excluded.probe_at, told = excluded.told, detail = excluded.detail""",
                breaker.tenant,
                breaker.dependency,
                breaker.failures,
                breaker.failingSince,
                breaker.workedAt,
                breaker.probeAt,
                breaker.told,
                breaker.detail);
    }

    @Override
    public Optional<BreakerRow> find(String tenant, String dependency) {
        return sql.first(ALL + " AND dependency = ?", JdbcBreakers::breaker, tenant, dependency);
    }

    @Override
    public List<BreakerRow> unsettled(String tenant) {
        return sql.list(ALL + " AND (failures > 0 OR told) ORDER BY dependency", JdbcBreakers::breaker, tenant);
    }

    private static BreakerRow breaker(Row row) {
        BreakerRow breaker = new BreakerRow(row.text("tenant"), row.text("dependency"));
        breaker.failures = row.integer("failures");
        breaker.failingSince = row.time("failing_since");
        breaker.workedAt = row.time("worked_at");
        breaker.probeAt = row.optionalTime("probe_at").orElse(null);
        breaker.told = row.flag("told");
        breaker.detail = row.text("detail");
        return breaker;
    }
}
