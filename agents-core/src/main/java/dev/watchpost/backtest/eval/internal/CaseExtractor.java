package dev.watchpost.backtest.eval.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.agent.internal.DefinitionTable;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.internal.outbox.AlertRow;
import dev.watchpost.alert.internal.outbox.AlertTable;
import dev.watchpost.backtest.internal.Live;
import dev.watchpost.internal.Json;
import dev.watchpost.memory.MemoryEntry;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.Step;
import dev.watchpost.run.internal.loop.MemorySection;
import dev.watchpost.run.internal.loop.Prompt;
import dev.watchpost.run.internal.loop.Transcripts;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.run.internal.queue.StepRow;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailTable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Freezes a stored run as a line of a data set. */
public record CaseExtractor(Live live) {
    private static final int RUNS_PER_READ = 200;
    private static final Set<TrailEntry.Outcome> REFUSALS =
            Set.of(TrailEntry.Outcome.ALREADY_TAGGED, TrailEntry.Outcome.ALERT_REFUSED, TrailEntry.Outcome.SILENCED);

    /** Oldest first. */
    List<JsonNode> cut(Query query) {
        Deque<JsonNode> cases = new ArrayDeque<>();
        Query next = query.state(RunStatus.SUCCEEDED).limit(RUNS_PER_READ);
        while (next != null && cases.size() < query.limit()) {
            Query current = next;
            Page<RunRow> page =
                    live.storage().read(tx -> tx.table(RunTable.class).list(live.tenant(), current));
            page.items().stream()
                    .filter(run -> run.modelCalls > 0 && run.source != RunSource.CHAT)
                    .flatMap(run -> freeze(run, live.memory(run.agent)).stream())
                    .limit((long) query.limit() - cases.size())
                    .forEachOrdered(cases::addFirst);
            next = page.next() == null ? null : current.after(page.next());
        }
        return List.copyOf(cases);
    }

    private Optional<JsonNode> freeze(RunRow run, List<MemoryEntry> remembered) {
        return live.storage().read(tx -> freeze(tx, run)).map(json -> withNotes(json, remembered));
    }

    /** Empty if the run has no prompt, or none any more. The case needs {@link #withNotes} before it is run. */
    public static Optional<ObjectNode> freeze(Tx tx, RunRow run) {
        List<StepRow> steps = tx.table(RunTable.class).steps(run.tenant, run.id, 0);
        Optional<Prompt> prompt =
                ofKind(steps, Step.Kind.PROMPT).map(Transcripts::prompt).findFirst();
        Optional<AgentDefinition> agent = tx.table(DefinitionTable.class)
                .version(run.tenant, AgentTarget.KIND, run.agent, run.version)
                .map(stored -> AgentDefinition.fromJson(stored.body()));
        if (prompt.isEmpty() || agent.isEmpty()) {
            return Optional.empty();
        }
        ObjectNode json = Json.object()
                .put("id", run.id)
                .put("agent", run.agent)
                .put(
                        "now",
                        requireNonNullElse(run.asOf, requireNonNull(run.startedAt))
                                .toString());
        Optional.ofNullable(run.subject).ifPresent(subject -> json.put("subject", subject));
        json.set("expect", expectation(tx, run));
        json.set("input", run.input);
        json.set("memory", memory(prompt.get()));
        json.set("watch", watch(agent.get(), steps));
        ArrayNode calls = json.putArray("tools");
        ofKind(steps, Step.Kind.TOOL).filter(step -> step.input().isObject()).forEach(step -> {
            ObjectNode call = calls.addObject().put("name", step.name());
            call.set("input", step.input());
            call.put("output", step.output().asText()).put("error", step.error());
        });
        return Optional.of(json);
    }

    /** The prompt had the core entries, and the notes' paths. What the run read of a note is among its tool results. */
    private static JsonNode memory(Prompt prompt) {
        ObjectNode memory = Json.object();
        MemorySection.core(prompt).forEach(memory::put);
        MemorySection.notes(prompt).forEach(memory::putNull);
        return memory;
    }

    /** Gives the notes that a case names their content of today, and drops those that are gone. */
    public static JsonNode withNotes(ObjectNode json, List<MemoryEntry> remembered) {
        if (json.get("memory") instanceof ObjectNode memory) {
            remembered.stream()
                    .filter(note -> memory.path(note.path()).isNull())
                    .forEach(note -> memory.put(note.path(), note.content()));
            memory.properties().removeIf(entry -> entry.getValue().isNull());
        }
        return json;
    }

    private static ObjectNode watch(AgentDefinition agent, List<StepRow> steps) {
        ObjectNode watch = Json.object();
        agent.watch()
                .forEach(query -> watch.putObject(query.tag())
                        .put("query", Case.fingerprint(query))
                        .putArray("rows"));
        ofKind(steps, Step.Kind.WATCH)
                .flatMap(step -> step.output().path("rows").valueStream())
                .forEach(finding -> {
                    ObjectNode row = watch.withObjectProperty(
                                    finding.path("tag").asText())
                            .withArrayProperty("rows")
                            .addObject();
                    finding.path("row").properties().forEach(column -> row.set(column.getKey(), column.getValue()));
                    // A row that was too long to show whole may have lost its subject.
                    if (row.properties().stream()
                            .noneMatch(column -> column.getKey().equalsIgnoreCase("subject"))) {
                        row.set("subject", finding.path("subject"));
                    }
                });
        return watch;
    }

    private static ObjectNode expectation(Tx tx, RunRow run) {
        ObjectNode expect = Json.object();
        ArrayNode alerts = expect.putArray("alerts");
        List<Notification> raised = tx.table(AlertTable.class).ofRun(run.tenant, run.id).stream()
                .map(AlertRow::notification)
                .toList();
        raised.stream()
                .filter(message -> message.kind() == Notification.Kind.ALERT)
                .forEach(alert -> add(alerts, alert.subject(), alert.tag()));
        expect.put(
                "messages",
                raised.stream()
                        .filter(message -> message.kind() == Notification.Kind.MESSAGE)
                        .count());
        ArrayNode ignored = expect.putArray("ignore");
        Set<List<Optional<String>>> seen = raised.stream()
                .map(alert -> List.of(alert.subject(), alert.tag()))
                .collect(Collectors.toCollection(HashSet::new));
        tx.table(TrailTable.class).ofRun(run.tenant, run.id).stream()
                .filter(entry -> REFUSALS.contains(entry.outcome()))
                .filter(entry -> seen.add(List.of(entry.subject(), entry.tag())))
                .forEach(entry -> add(ignored, entry.subject(), entry.tag()));
        return expect;
    }

    private static void add(ArrayNode flags, Optional<String> subject, Optional<String> tag) {
        if (subject.isPresent() && tag.isPresent()) {
            flags.addObject()
                    .put("subject", subject.get())
                    .put("tag", Case.Flag.of(subject.get(), tag.get()).key());
        }
    }

    private static Stream<StepRow> ofKind(List<StepRow> steps, Step.Kind kind) {
        return steps.stream().filter(step -> step.kind() == kind);
    }
}
