package dev.watchpost.jdbc.internal.table;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.jdbc.internal.sql.Arguments;
import dev.watchpost.jdbc.internal.sql.Row;
import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.model.Usage;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.Step;
import dev.watchpost.run.internal.queue.Ending;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.run.internal.queue.StepRow;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

record JdbcRuns(Sql sql) implements RunTable {
    // "tenant || ''" leaves only the index of ids. PostgreSQL keeps a plan that it made while the table was small, when
    // any index that starts with the tenant looked as good.
    private static final String ONE = "SELECT * FROM wp_runs WHERE tenant || '' = ? AND id = ?";
    private static final String IN_SERIES =
            " FROM wp_runs WHERE tenant = ? AND agent = ? AND lane = ? AND finished_at IS NULL";

    @Override
    public void insert(List<RunRow> runs) {
        sql.insertEach(
                """
                INSERT INTO wp_runs (tenant, id, kind, agent, source, subject, lane, triggers, input, as_of, created_at, version,
                    status, detail, output, labels, due_at, task_id, parent_id, workflow, work_id, retry_of, working, epoch, takeovers, task_pickup)""",
                "(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, '', '', ?, ?, ?, ?, ?, ?, ?, FALSE, 0, 0, 0)",
                runs,
                run -> Sql.values(
                        run.tenant,
                        run.id,
                        run.kind,
                        run.agent,
                        run.source,
                        run.subject,
                        run.series,
                        Json.tree(run.triggers),
                        run.input,
                        run.asOf,
                        run.createdAt,
                        run.version,
                        run.status,
                        Json.tree(run.labels),
                        run.dueAt,
                        run.taskId,
                        run.parentId,
                        run.workflow,
                        run.workId,
                        Arguments.textOrNull(run.retryOf)));
    }

    @Override
    public void save(RunRow run) {
        sql.later(
                """
                UPDATE wp_runs SET version = ?, status = ?, reason = ?, detail = ?, output = ?, labels = ?, due_at = ?, started_at = ?,
                    finished_at = ?, working = ?, epoch = ?, takeovers = ?, gate = ?, task_id = ?, task_pickup = ?
                WHERE tenant || '' = ? AND id = ?""",
                run.version,
                run.status,
                Arguments.textOrNull(run.reason),
                run.detail,
                run.output,
                Json.tree(run.labels),
                run.dueAt,
                Arguments.timeOrNull(run.startedAt),
                Arguments.timeOrNull(run.finishedAt),
                run.working,
                run.epoch,
                run.takeovers,
                Arguments.textOrNull(run.gate == null ? null : run.gate.storedName()),
                Arguments.textOrNull(run.taskId),
                run.taskPickup,
                run.tenant,
                run.id);
    }

    @Override
    public void saveInput(RunRow run) {
        sql.later(
                "UPDATE wp_runs SET input = ?, triggers = ?, due_at = ? WHERE tenant || '' = ? AND id = ?",
                run.input,
                Json.tree(run.triggers),
                run.dueAt,
                run.tenant,
                run.id);
    }

    @Override
    public void saveSkillsRead(String tenant, String id, List<String> versions) {
        sql.update(
                "UPDATE wp_runs SET skills_read = ? WHERE tenant || '' = ? AND id = ?",
                Json.tree(versions),
                tenant,
                id);
    }

    @Override
    public Optional<RunRow> find(String tenant, String id) {
        return sql.first(ONE, JdbcRuns::run, tenant, id);
    }

    @Override
    public Optional<RunRow> lock(String tenant, String id) {
        return sql.first(ONE + " {for update}", JdbcRuns::run, tenant, id);
    }

    @Override
    public Page<RunRow> list(String tenant, Query query) {
        return sql.page(
                "wp_runs",
                tenant,
                query,
                Map.of("agent", "agent", "subject", "subject", "state", "status", "run", "parent_id"),
                JdbcRuns::run);
    }

    @Override
    public List<String> ids(String tenant, String agent, Set<RunStatus> statuses) {
        return sql.list(
                "SELECT id FROM wp_runs WHERE tenant = ? AND agent = ? AND finished_at IS NULL AND status {in list} ORDER BY seq + 0 DESC",
                row -> row.text("id"),
                tenant,
                agent,
                statuses);
    }

    @Override
    public Optional<String> firstUnfinished(String tenant, String agent, String series) {
        return sql.first(
                "SELECT id" + IN_SERIES + " AND retry_of IS NULL ORDER BY seq + 0 LIMIT 1",
                row -> row.text("id"),
                tenant,
                agent,
                series);
    }

    @Override
    public Optional<SeriesHead> seriesHead(String tenant, String agent, String series) {
        return sql.first(
                "SELECT id, gate" + IN_SERIES
                        + " AND (status || '' IN ('queued', 'running') OR source = 'chat') ORDER BY status = 'queued', seq LIMIT 1",
                row -> new SeriesHead(
                        row.text("id"),
                        row.optionalText("gate").map(RunRow.Gate::ofStored).orElse(null)),
                tenant,
                agent,
                series);
    }

    // "seq + 0" and "status || ''" keep the planners on the small index of unfinished runs.
    @Override
    public Optional<RunRow> lockUnstarted(String tenant, String agent, String series, RunSource source) {
        return sql.first(
                "SELECT *" + IN_SERIES
                        + " AND started_at IS NULL AND retry_of IS NULL AND source = ? ORDER BY seq + 0 DESC LIMIT 1 {for update}",
                JdbcRuns::run,
                tenant,
                agent,
                series,
                source);
    }

    @Override
    public List<RunRow> lockCollecting(String tenant, String agent, Collection<String> series) {
        return sql.list("""
                SELECT * FROM wp_runs WHERE tenant = ? AND agent = ? AND lane {in list} AND finished_at IS NULL
                AND started_at IS NULL AND retry_of IS NULL AND source = 'event' ORDER BY seq + 0 {for update}""", JdbcRuns::run, tenant, agent, series);
    }

    @Override
    public Map<String, Integer> working(String tenant) {
        return countByAgent("SELECT agent FROM wp_runs WHERE tenant = ? AND working", tenant);
    }

    @Override
    public Map<String, Integer> workingOrWoken(String tenant) {
        return countByAgent(
                "SELECT agent FROM wp_runs WHERE tenant = ? AND working UNION ALL SELECT agent FROM wp_runs WHERE tenant = ? AND gate = 'worker'",
                tenant,
                tenant);
    }

    private Map<String, Integer> countByAgent(String agents, Object... arguments) {
        return sql.list(agents, row -> row.text("agent"), arguments).stream()
                .collect(Collectors.toMap(agent -> agent, agent -> 1, Integer::sum));
    }

    @Override
    public void reassign(String tenant, String id, String agent) {
        sql.update("UPDATE wp_runs SET agent = ? WHERE tenant = ? AND id = ?", agent, tenant, id);
    }

    @Override
    public boolean anyAtGate(String tenant) {
        return sql.exists("SELECT 1 FROM wp_runs WHERE tenant = ? AND gate IS NOT NULL ORDER BY gate LIMIT 1", tenant);
    }

    @Override
    public List<String> waitingForCapacity(String tenant, String agent, int limit) {
        return sql.list(
                "SELECT id FROM wp_runs WHERE tenant = ? AND gate = 'capacity' AND agent = ? ORDER BY seq LIMIT ?",
                row -> row.text("id"),
                tenant,
                agent,
                limit);
    }

    @Override
    public void wake(String tenant, String id, String taskId) {
        sql.later(
                "UPDATE wp_runs SET gate = 'worker', task_id = ?, task_pickup = 0 WHERE tenant || '' = ? AND id = ?",
                taskId,
                tenant,
                id);
    }

    @Override
    public List<String> cancelUnstarted(String tenant, String agent, Ending ending, Instant now) {
        return sql.list(
                """
                UPDATE wp_runs SET status = ?, reason = ?, detail = ?, finished_at = ?, epoch = epoch + 1, gate = NULL, task_id = NULL
                WHERE tenant = ? AND agent = ? AND finished_at IS NULL AND started_at IS NULL AND source = 'event'
                AND coalesce(task_id, '') = '' RETURNING id""", row -> row.text("id"), ending.status(), ending.reason(), ending.detail(), now, tenant, agent);
    }

    @Override
    public boolean checkpoint(String tenant, String id, int epoch, List<StepRow> steps) {
        Usage usage = steps.stream().map(StepRow::usage).reduce(Usage.NONE, Usage::plus);
        int held = sql.update(
                """
                UPDATE wp_runs SET takeovers = takeovers * ?, model_calls = model_calls + ?, input_tokens = input_tokens + ?,
                    cache_write_tokens = cache_write_tokens + ?, cache_read_tokens = cache_read_tokens + ?, output_tokens = output_tokens + ?
                WHERE tenant || '' = ? AND id = ? AND epoch = ?""",
                steps.isEmpty() ? 1 : 0,
                steps.stream().filter(StepRow::isReply).count(),
                usage.input(),
                usage.cacheWrite(),
                usage.cacheRead(),
                usage.output(),
                tenant,
                id,
                epoch);
        if (held == 1) {
            addSteps(tenant, id, steps);
        }
        return held == 1;
    }

    @Override
    public void addSteps(String tenant, String id, List<StepRow> steps) {
        sql.updateEach(
                """
                INSERT INTO wp_steps (tenant, run_id, number, step_key, kind, name, input, output, error, input_tokens,
                    cache_write_tokens, cache_read_tokens, output_tokens, started_at, finished_at)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
                steps,
                step -> Sql.values(
                        tenant,
                        id,
                        step.number(),
                        step.key(),
                        step.kind(),
                        step.name(),
                        step.input(),
                        step.output(),
                        step.error(),
                        step.usage().input(),
                        step.usage().cacheWrite(),
                        step.usage().cacheRead(),
                        step.usage().output(),
                        step.startedAt(),
                        step.finishedAt()));
    }

    @Override
    public List<JsonNode> outputsUnderReview(String tenant, String agent, String stepKey) {
        return sql.list("""
                SELECT s.output FROM wp_runs r CROSS JOIN wp_steps s
                WHERE r.tenant = ? AND r.agent = ? AND r.status = 'blocked_for_review'
                AND s.tenant = r.tenant AND s.run_id = r.id AND s.step_key = ?""", row -> row.json("output"), tenant, agent, stepKey);
    }

    @Override
    public List<StepRow> steps(String tenant, String id, int afterNumber) {
        return sql.list(
                "SELECT * FROM wp_steps WHERE tenant = ? AND run_id = ? AND number > ? ORDER BY number",
                JdbcRuns::step,
                tenant,
                id,
                afterNumber);
    }

    @Override
    public List<String> attemptsAt(String tenant, Collection<String> workIds) {
        return sql.list("""
                SELECT id, seq FROM wp_runs WHERE tenant || '' = ? AND id {in list}
                UNION SELECT id, seq FROM wp_runs WHERE tenant || '' = ? AND work_id {in list} AND work_id <> id ORDER BY seq""", row -> row.text("id"), tenant, workIds, tenant, workIds);
    }

    @Override
    public Map<String, List<StepRow>> toolSteps(String tenant, Collection<String> runIds, Collection<String> tools) {
        return sql.list("""
                SELECT * FROM wp_steps WHERE tenant = ? AND run_id {in list} AND kind IN ('tool', 'tool_started')
                AND name {in list} ORDER BY run_id, number""", row -> Map.entry(row.text("run_id"), step(row)), tenant, runIds, tools).stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toList())));
    }

    private static StepRow step(Row row) {
        return new StepRow(
                row.integer("number"),
                row.text("step_key"),
                row.constant("kind", Step.Kind.class),
                row.text("name"),
                row.json("input"),
                row.json("output"),
                row.flag("error"),
                row.usage(),
                row.time("started_at"),
                row.time("finished_at"));
    }

    private static RunRow run(Row row) {
        RunRow run = new RunRow(
                row.text("tenant"),
                row.text("id"),
                row.text("kind"),
                row.text("agent"),
                row.constant("source", RunSource.class),
                row.time("created_at"));
        run.subject = row.optionalText("subject").orElse(null);
        run.series = row.optionalText("lane").orElse(null);
        run.triggers = Json.strings(row.json("triggers"));
        run.parentId = row.optionalText("parent_id").orElse(null);
        run.workflow = row.optionalText("workflow").orElse(null);
        run.workId = row.optionalText("work_id").orElse(null);
        run.retryOf = row.optionalText("retry_of").orElse(null);
        run.input = row.json("input");
        run.asOf = row.optionalTime("as_of").orElse(null);
        run.version = row.integer("version");
        run.status = row.constant("status", RunStatus.class);
        run.reason = row.optionalConstant("reason", RunReason.class).orElse(null);
        run.detail = row.text("detail");
        run.output = row.text("output");
        run.labels = Row.texts(row.json("labels"));
        run.usage = row.usage();
        run.modelCalls = row.integer("model_calls");
        run.openCalls = row.integer("open_calls");
        run.costNanos = row.number("cost");
        run.skillsRead = Json.strings(row.json("skills_read"));
        run.dueAt = row.time("due_at");
        run.startedAt = row.optionalTime("started_at").orElse(null);
        run.finishedAt = row.optionalTime("finished_at").orElse(null);
        run.working = row.flag("working");
        run.epoch = row.integer("epoch");
        run.takeovers = row.integer("takeovers");
        run.gate = row.optionalText("gate").map(RunRow.Gate::ofStored).orElse(null);
        run.taskId = row.optionalText("task_id").orElse(null);
        run.taskPickup = row.number("task_pickup");
        return run;
    }
}
