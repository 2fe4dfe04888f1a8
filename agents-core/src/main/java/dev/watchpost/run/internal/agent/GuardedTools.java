package dev.watchpost.run.internal.agent;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.PassingFault;
import dev.watchpost.internal.Text;
import dev.watchpost.model.Usage;
import dev.watchpost.run.Step;
import dev.watchpost.run.internal.loop.Excerpts;
import dev.watchpost.run.internal.loop.ToolFault;
import dev.watchpost.run.internal.loop.ToolInvoker;
import dev.watchpost.run.internal.loop.ToolRegistry;
import dev.watchpost.run.internal.owed.RunDependencies;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.run.internal.queue.Setback;
import dev.watchpost.run.internal.queue.StepRow;
import dev.watchpost.run.internal.session.Journal;
import dev.watchpost.run.internal.session.RunSession;
import dev.watchpost.run.internal.session.RunSignal;
import dev.watchpost.run.internal.session.RunStopped;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolContext;
import dev.watchpost.tool.ToolResult;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Makes one run's tool calls: not in an outage, never twice over all attempts at the work, and whatever they throw. */
final class GuardedTools implements ToolInvoker {
    /** Gives the context of one call. */
    @FunctionalInterface
    interface Contexts {
        ToolContext of(String journalKey, Supplier<String> idempotencyKey);
    }

    private static final int MAX_LISTED = 2_000;

    private final Storage storage;
    private final RunSession session;
    private final RunRow run;
    private final ToolRegistry registry;
    private final RunDependencies dependencies;
    private final EarlierAttempts earlier;
    private final Contexts contexts;

    GuardedTools(
            AgentServices services,
            RunSession session,
            RunDependencies dependencies,
            EarlierAttempts earlier,
            Contexts contexts) {
        this.storage = services.alerting().storage();
        this.session = session;
        this.run = session.run();
        this.registry = services.tools();
        this.dependencies = dependencies;
        this.earlier = earlier;
        this.contexts = contexts;
    }

    @Override
    public Optional<ToolResult> settledAlready(Tool tool, JsonNode arguments) {
        // The ledger and the outbox already keep a tool that tells people from doing so twice.
        if (tool.effect() != Tool.Effect.NONE && tool.effect() != Tool.Effect.NOTIFIES) {
            Collection<List<StepRow>> byRun = earlierSteps(List.of(tool.name())).values();
            int madeBefore = answered(session.steps(), tool, arguments).size();
            Optional<StepRow> done = byRun.stream()
                    .flatMap(steps -> answered(steps, tool, arguments).stream()
                            .skip(madeBefore)
                            .limit(1))
                    .filter(step -> !step.error())
                    .findFirst();
            if (done.isPresent()) {
                return Optional.of(ToolResult.of(done.get().output().asText()));
            }
            if (tool.effect() == Tool.Effect.IRREVERSIBLE
                    && !run.isByHand()
                    && byRun.stream().anyMatch(GuardedTools::hasUnknownOutcome)) {
                throw new RunStopped(RunVerdict.unknownOutcome(tool.name()));
            }
        }
        dependencies.requireUp(RunDependencies.tool(tool.name()));
        return Optional.empty();
    }

    @Override
    public ToolResult invoke(Tool tool, JsonNode arguments, String key) {
        String dependency = RunDependencies.tool(tool.name());
        Instant started = session.now();
        ToolContext context = contexts.of(key, () -> idempotencyKey(tool, arguments, key));
        try {
            return dependencies.call(dependency, () -> requireNonNull(tool.call(arguments.deepCopy(), context)));
        } catch (RuntimeException | StackOverflowError | LinkageError e) {
            if (e instanceof RuntimeException signal) {
                RunSignal.letPass(signal);
            }
            // If the tool failed because it was interrupted, that is the run's news and not the model's.
            session.timeLeft();
            boolean passes = dependencies.failed(dependency, e) == Setback.Outlook.PASSES;
            ToolFault fault =
                    e instanceof PassingFault ? ToolFault.NOT_REACHED : passes ? ToolFault.AWAY : ToolFault.THREW;
            String why = fault == ToolFault.NOT_REACHED ? String.valueOf(e.getMessage()) : "";
            ToolResult result = fault.result(why);
            // The model has been told once, and could do nothing without the tool. To tell it again would only cost.
            if ((earlier.isResumed() || run.retryOf != null) && !run.isByHand()) {
                session.note(new Journal.Entry(
                        key,
                        Step.Kind.TOOL,
                        tool.name(),
                        arguments,
                        TextNode.valueOf(result.content()),
                        true,
                        Usage.NONE,
                        started));
                throw new RunStopped(RunVerdict.toolFailed(tool.name(), tool.effect(), fault, why));
            }
            return result;
        }
    }

    /** What earlier attempts have done, for a model that starts again. Their alerts are known by their tags. */
    List<JsonNode> doneBefore() {
        List<String> acting = registry.all().stream()
                .filter(tool -> tool.effect() != Tool.Effect.NONE)
                .map(Tool::name)
                .toList();
        return earlierSteps(acting).values().stream()
                .flatMap(List::stream)
                .filter(step -> step.kind() == Step.Kind.TOOL && !step.error())
                .<JsonNode>map(step -> Json.object()
                        .put("tool", step.name())
                        .put("result", Text.cut(step.output().asText(), MAX_LISTED))
                        .set("arguments", Excerpts.of(step.input(), MAX_LISTED)))
                .distinct()
                .toList();
    }

    /** A call is known by what it asks, so that a later attempt gives it the same key wherever in its run it comes. */
    private String idempotencyKey(Tool tool, JsonNode arguments, String journalKey) {
        if (run.workId == null) {
            return run.id + ":" + journalKey;
        }
        List<StepRow> before = session.steps().stream()
                .takeWhile(step -> !step.key().equals(journalKey))
                .toList();
        String asked = Text.sha256(tool.name() + Json.writeSorted(arguments)).substring(0, 24);
        Map<String, List<StepRow>> byRun = earlierSteps(List.of(tool.name()));
        String prefix = earlier.keyPrefix(
                id -> byRun.getOrDefault(id, List.of()).stream().anyMatch(asking(tool, arguments)));
        return prefix + ":" + asked + ":" + (answered(before, tool, arguments).size() + 1);
    }

    /** By the id of their run. */
    private Map<String, List<StepRow>> earlierSteps(List<String> tools) {
        List<String> runs = earlier.runIds();
        return runs.isEmpty()
                ? Map.of()
                : storage.read(tx -> tx.table(RunTable.class).toolSteps(run.tenant, runs, tools));
    }

    private static List<StepRow> answered(List<StepRow> steps, Tool tool, JsonNode arguments) {
        return steps.stream()
                .filter(step ->
                        step.kind() == Step.Kind.TOOL && ToolFault.of(step).isEmpty())
                .filter(asking(tool, arguments))
                .toList();
    }

    private static Predicate<StepRow> asking(Tool tool, JsonNode arguments) {
        String asked = Json.writeSorted(arguments);
        return step -> step.name().equals(tool.name())
                && Json.writeSorted(step.input()).equals(asked);
    }

    /** With any arguments, since a model that starts again may word the same call differently. */
    private static boolean hasUnknownOutcome(List<StepRow> steps) {
        return steps.stream()
                .filter(step -> step.kind() == Step.Kind.TOOL_STARTED)
                .anyMatch(started -> steps.stream()
                        .noneMatch(step -> started.key().equals(step.key() + ":started")
                                && ToolFault.of(step)
                                        .filter(ToolFault::mayHaveActed)
                                        .isEmpty()));
    }
}
