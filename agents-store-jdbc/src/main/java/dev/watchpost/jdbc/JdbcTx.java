package dev.watchpost.jdbc;

import static java.util.Objects.requireNonNull;

import dev.watchpost.agent.internal.DefinitionTable;
import dev.watchpost.alert.internal.AlertTable;
import dev.watchpost.alert.internal.EscalationTable;
import dev.watchpost.alert.internal.ReviewTable;
import dev.watchpost.alert.internal.SilenceTable;
import dev.watchpost.backtest.internal.BacktestTable;
import dev.watchpost.conversation.internal.TurnTable;
import dev.watchpost.crew.internal.CrewTable;
import dev.watchpost.dispatch.EventTable;
import dev.watchpost.dispatch.HousekeepingTable;
import dev.watchpost.dispatch.TriggerTable;
import dev.watchpost.operations.internal.OperationsTable;
import dev.watchpost.run.internal.ApprovalTable;
import dev.watchpost.run.internal.ArtifactTable;
import dev.watchpost.run.internal.BaselineTable;
import dev.watchpost.run.internal.DeclineTable;
import dev.watchpost.run.internal.RunTable;
import dev.watchpost.spend.internal.SpendTable;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.trail.internal.TrailTable;
import dev.watchpost.workflow.internal.TimelineTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** One transaction, and the list of which class implements which table. */
final class JdbcTx implements Tx {
    private static final Map<Class<?>, Function<Sql, Object>> TABLES = Map.ofEntries(
            Map.entry(AlertTable.class, JdbcAlerts::new),
            Map.entry(ApprovalTable.class, JdbcApprovals::new),
            Map.entry(ArtifactTable.class, JdbcArtifacts::new),
            Map.entry(BaselineTable.class, JdbcBaselines::new),
            Map.entry(CrewTable.class, JdbcCrew::new),
            Map.entry(BacktestTable.class, JdbcBacktests::new),
            Map.entry(DeclineTable.class, JdbcDeclines::new),
            Map.entry(DefinitionTable.class, JdbcDefinitions::new),
            Map.entry(EscalationTable.class, JdbcEscalations::new),
            Map.entry(EventTable.class, JdbcEvents::new),
            Map.entry(HousekeepingTable.class, JdbcHousekeeping::new),
            Map.entry(OperationsTable.class, JdbcOperations::new),
            Map.entry(TurnTable.class, JdbcTurns::new),
            Map.entry(ReviewTable.class, JdbcReviews::new),
            Map.entry(RunTable.class, JdbcRuns::new),
            Map.entry(SilenceTable.class, JdbcSilences::new),
            Map.entry(SpendTable.class, JdbcSpend::new),
            Map.entry(TimelineTable.class, JdbcTimelines::new),
            Map.entry(TrailTable.class, JdbcTrail::new),
            Map.entry(TriggerTable.class, JdbcTriggers::new));

    private static final String LOCK = "SELECT pg_advisory_xact_lock(hashtextextended(?, 0))";

    private final Database database;
    private final Sql sql;
    private final Set<String> locksHeld = new HashSet<>();
    private final List<Runnable> afterCommit = new ArrayList<>();

    JdbcTx(Database database, Sql sql) {
        this.database = database;
        this.sql = sql;
    }

    Sql sql() {
        return sql;
    }

    @Override
    public <T> T table(Class<T> type) {
        return type.cast(requireNonNull(TABLES.get(type), type.getName()).apply(sql));
    }

    @Override
    public void lock(String... nameParts) {
        if (isNewLock(nameParts)) {
            sql.exists(LOCK, lockName(nameParts));
        }
    }

    @Override
    public void lockBeforeNextStatement(String... nameParts) {
        if (isNewLock(nameParts)) {
            sql.later(LOCK, lockName(nameParts));
        }
    }

    private boolean isNewLock(String... nameParts) {
        return database.dialect == Dialect.POSTGRESQL && locksHeld.add(lockName(nameParts));
    }

    private String lockName(String... nameParts) {
        return database.names + " " + String.join(" ", nameParts);
    }

    @Override
    public String schedule(Task.Kind kind, String tenant, String key, Instant due) {
        return database.tasks.add(this, kind, tenant, key, due);
    }

    @Override
    public void cancel(Task.Kind kind, String taskId) {
        database.tasks.cancel(sql, kind, taskId);
    }

    @Override
    public void complete(Task task) {
        database.tasks.complete(this, task);
    }

    @Override
    public void afterCommit(Runnable action) {
        afterCommit.add(action);
    }

    /** Called once the connection has gone back to its pool, since the actions may need one. */
    void committed() {
        afterCommit.forEach(Runnable::run);
    }
}
