package dev.watchpost.jdbc.internal.table;

import static java.util.Objects.requireNonNull;

import dev.watchpost.agent.internal.DefinitionTable;
import dev.watchpost.alert.internal.episode.EpisodeTable;
import dev.watchpost.alert.internal.escalation.EscalationTable;
import dev.watchpost.alert.internal.outbox.AlertTable;
import dev.watchpost.alert.internal.outbox.UndeliveredTable;
import dev.watchpost.alert.internal.review.ReviewTable;
import dev.watchpost.alert.internal.silence.SilenceTable;
import dev.watchpost.backtest.internal.BacktestTable;
import dev.watchpost.conversation.internal.TurnTable;
import dev.watchpost.crew.internal.CrewTable;
import dev.watchpost.deploy.internal.DeployTable;
import dev.watchpost.deploy.internal.RenameTable;
import dev.watchpost.dispatch.alarm.FailureStreakTable;
import dev.watchpost.dispatch.event.CooldownTable;
import dev.watchpost.dispatch.event.EventTable;
import dev.watchpost.dispatch.health.BacklogTable;
import dev.watchpost.dispatch.retention.ErasureTable;
import dev.watchpost.dispatch.retention.HistoryTable;
import dev.watchpost.dispatch.retention.RedactionTable;
import dev.watchpost.dispatch.retention.RetentionTable;
import dev.watchpost.feedback.internal.FeedbackTable;
import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.jdbc.internal.sql.Transaction;
import dev.watchpost.jdbc.internal.sql.Transactions;
import dev.watchpost.jdbc.internal.task.TaskTable;
import dev.watchpost.ledger.TagLedger;
import dev.watchpost.memory.MemoryStore;
import dev.watchpost.operations.internal.OperationsTable;
import dev.watchpost.run.internal.approval.ApprovalTable;
import dev.watchpost.run.internal.approval.ArtifactTable;
import dev.watchpost.run.internal.owed.AttemptTable;
import dev.watchpost.run.internal.owed.BreakerTable;
import dev.watchpost.run.internal.owed.OwedTable;
import dev.watchpost.run.internal.queue.InboxTable;
import dev.watchpost.run.internal.queue.NodeTable;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.run.internal.scan.BaselineTable;
import dev.watchpost.run.internal.scan.DeclineTable;
import dev.watchpost.skill.SkillStore;
import dev.watchpost.spend.internal.SpendTable;
import dev.watchpost.store.internal.AuditTable;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.TimerTable;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.trail.internal.TrailTable;
import dev.watchpost.workflow.internal.TimelineTable;
import java.time.Instant;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** A transaction as core sees it, and the list of which class implements which table. */
public record JdbcTx(Transaction transaction, TaskTable tasks) implements Tx {
    private static final Map<Class<?>, Function<Sql, Object>> TABLES = Map.ofEntries(
            Map.entry(AlertTable.class, JdbcAlerts::new),
            Map.entry(ApprovalTable.class, JdbcApprovals::new),
            Map.entry(ArtifactTable.class, JdbcArtifacts::new),
            Map.entry(AuditTable.class, JdbcAudit::new),
            Map.entry(DeployTable.class, JdbcDeploys::new),
            Map.entry(AttemptTable.class, JdbcAttempts::new),
            Map.entry(BacklogTable.class, JdbcBacklog::new),
            Map.entry(BaselineTable.class, JdbcBaselines::new),
            Map.entry(BreakerTable.class, JdbcBreakers::new),
            Map.entry(CrewTable.class, JdbcCrew::new),
            Map.entry(BacktestTable.class, JdbcBacktests::new),
            Map.entry(DeclineTable.class, JdbcDeclines::new),
            Map.entry(DefinitionTable.class, JdbcDefinitions::new),
            Map.entry(EpisodeTable.class, JdbcEpisodes::new),
            Map.entry(ErasureTable.class, JdbcErasure::new),
            Map.entry(EscalationTable.class, JdbcEscalations::new),
            Map.entry(EventTable.class, JdbcEvents::new),
            Map.entry(FailureStreakTable.class, JdbcFailureStreaks::new),
            Map.entry(FeedbackTable.class, JdbcFeedback::new),
            Map.entry(RedactionTable.class, JdbcRedaction::new),
            Map.entry(RenameTable.class, JdbcRenames::new),
            Map.entry(NodeTable.class, JdbcNodes::new),
            Map.entry(HistoryTable.class, JdbcHistory::new),
            Map.entry(RetentionTable.class, JdbcRetention::new),
            Map.entry(InboxTable.class, JdbcInbox::new),
            Map.entry(OperationsTable.class, JdbcOperations::new),
            Map.entry(OwedTable.class, JdbcOwed::new),
            Map.entry(TurnTable.class, JdbcTurns::new),
            Map.entry(ReviewTable.class, JdbcReviews::new),
            Map.entry(RunTable.class, JdbcRuns::new),
            Map.entry(SilenceTable.class, JdbcSilences::new),
            Map.entry(SpendTable.class, JdbcSpend::new),
            Map.entry(TimelineTable.class, JdbcTimelines::new),
            Map.entry(TimerTable.class, JdbcTimers::new),
            Map.entry(TrailTable.class, JdbcTrail::new),
            Map.entry(UndeliveredTable.class, JdbcUndelivered::new),
            Map.entry(CooldownTable.class, JdbcCooldowns::new));

    @Override
    public <T> T table(Class<T> type) {
        return type.cast(requireNonNull(TABLES.get(type), type.getName()).apply(transaction.sql()));
    }

    @Override
    public <T> T service(Class<T> type) {
        return service(type, () -> Transactions.within(transaction));
    }

    public static <T> T service(Class<T> type, Supplier<Transactions> database) {
        Map<Class<?>, Object> services = Map.of(
                TagLedger.class, new JdbcTagLedger(database),
                SkillStore.class, new JdbcSkillStore(database),
                MemoryStore.class, new JdbcMemoryStore(database));
        return type.cast(requireNonNull(services.get(type), type.getName()));
    }

    @Override
    public void lock(String... nameParts) {
        transaction.lock(nameParts);
    }

    @Override
    public void lockBeforeNextStatement(String... nameParts) {
        transaction.lockBeforeNextStatement(nameParts);
    }

    @Override
    public String schedule(Task.Kind kind, String tenant, String key, Instant due) {
        return tasks.add(transaction, kind, tenant, key, due);
    }

    @Override
    public void cancel(Task.Kind kind, String taskId) {
        tasks.cancel(transaction.sql(), kind, taskId);
    }

    @Override
    public void complete(Task task) {
        tasks.complete(transaction, task);
    }

    @Override
    public void afterCommit(Runnable action) {
        transaction.afterCommit(action);
    }
}
