package dev.watchpost.run.internal.agent;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.AgentContext;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.agent.Verdicts;
import dev.watchpost.alert.Alerter;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.JsonLimits;
import dev.watchpost.internal.ShadowNames;
import dev.watchpost.internal.Text;
import dev.watchpost.memory.AgentMemory;
import dev.watchpost.memory.MemoryStore;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.Message;
import dev.watchpost.model.PromptSection;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.internal.alerting.AlertFilter;
import dev.watchpost.run.internal.alerting.HourlyLimit;
import dev.watchpost.run.internal.alerting.RunAlerter;
import dev.watchpost.run.internal.approval.ExpectedArtifact;
import dev.watchpost.run.internal.approval.ToolApprovalGate;
import dev.watchpost.run.internal.loop.ModelCaller;
import dev.watchpost.run.internal.loop.Prompt;
import dev.watchpost.run.internal.loop.ToolCaller;
import dev.watchpost.run.internal.loop.ToolLoop;
import dev.watchpost.run.internal.loop.ToolRegistry;
import dev.watchpost.run.internal.metering.RunMeter;
import dev.watchpost.run.internal.owed.RunDependencies;
import dev.watchpost.run.internal.queue.Ending;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.Setback;
import dev.watchpost.run.internal.scan.Baseline;
import dev.watchpost.run.internal.scan.Finding;
import dev.watchpost.run.internal.scan.Findings;
import dev.watchpost.run.internal.scan.Judgement;
import dev.watchpost.run.internal.scan.RunDebts;
import dev.watchpost.run.internal.scan.ScanFinalizer;
import dev.watchpost.run.internal.scan.ScanResult;
import dev.watchpost.run.internal.scan.WatchScan;
import dev.watchpost.run.internal.session.RunSession;
import dev.watchpost.run.internal.session.RunStopped;
import dev.watchpost.skill.AgentSkills;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolResult;
import dev.watchpost.watch.WatchSource;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** One agent at work on one run: the context that its code is given, and the way that a definition is followed. */
public final class AgentRun implements AgentContext {
    private final AgentServices services;
    private final RunSession session;
    private final RunRow run;
    private final AgentDefinition agent;
    private final boolean shadow;
    private final RunDependencies dependencies;
    private final AlertFilter filter;
    private final RunDebts debts;
    private final HourlyLimit hourly;
    private final EarlierAttempts earlier;
    private final GuardedTools invoker;
    private final RunAlerter alerter;
    private final RunSkills skills;
    private final ToolApprovalGate gate;
    private final Map<String, Integer> callsMade = new HashMap<>();
    private int callCount;
    private ScanResult scan = ScanResult.NONE;
    private Judgement judgement = Judgement.NONE;
    private boolean nothingNew;

    /** @param mayWait whether the work can wait out an outage */
    AgentRun(AgentServices services, RunSession session, AgentDefinition agent, boolean mayWait) {
        this.services = services;
        this.session = session;
        this.run = session.run();
        this.agent = agent;
        this.gate = new ToolApprovalGate(services.alerting().storage(), run, agent);
        this.shadow = agent.status() == AgentStatus.SHADOW;
        this.skills = new RunSkills(services.skills(), session, agent);
        this.dependencies = new RunDependencies(services.owed(), run, mayWait);
        this.filter = new AlertFilter(services.alerting(), session, agent, dependencies);
        this.debts = new RunDebts(session, agent, services.queue(), services.owed(), dependencies);
        this.hourly = new HourlyLimit(services.alerting().storage(), session, agent);
        this.earlier = new EarlierAttempts(services.alerting().storage(), session, services.tools()::hasSideEffects);
        this.invoker = new GuardedTools(
                services, session, dependencies, earlier, (key, stableKey) -> new CallContext(this, key, stableKey));
        this.alerter = new RunAlerter(filter, earlier::runIds);
    }

    @Override
    public String followInstructions() {
        if (!agent.watch().isEmpty()) {
            WatchSource source = configured(services::requireData);
            Optional<String> baseline = new Baseline(filter, alerter).takeIfDue(source);
            if (baseline.isPresent()) {
                return baseline.get();
            }
            scan = new WatchScan(filter, debts, hourly).run(source);
            nothingNew = scan.findings().isEmpty();
            if (scan.findings().rows().isEmpty()) {
                scan.findings().held().ifPresent(rows -> {
                    throw hourly.putOff(rows);
                });
                return "";
            }
        }
        if (!agent.usesModel()) {
            int raised = alerter.alertAll(
                    scan.findings().rows().stream().map(Finding::toAlert).toList());
            return "Raised " + raised + (raised == 1 ? " alert." : " alerts.");
        }
        return askModel(scan.findings().rows());
    }

    private String askModel(List<Finding> rows) {
        ToolLoop loop = new ToolLoop(modelCaller(), toolCaller(), agent.limits());
        earlier.takeUp(rows);
        Prompt prompt = Prompt.once(
                session,
                () -> new Prompt(
                        dependencies.call(
                                RunDependencies.MEMORY,
                                () -> AgentPrompts.system(
                                        agent,
                                        toolCaller().tools(),
                                        skills,
                                        memory().entries(),
                                        ExpectedArtifact.of(run, agent))),
                        AgentPrompts.message(run, now(), scan.findings(), invoker.doneBefore(), maxResultSize())));
        if (agent.verdicts() == Verdicts.EXPLICIT) {
            loop.reminding(() -> Prompt.reminder(session, () -> verdict().reminder()));
        }
        String answer = loop.run(prompt.system(), List.of(new Message.User(prompt.message())));
        // Where nothing is owed and no workflow builds on it, the answer is for whoever asked to make of it what they
        // will.
        if (run.isOwed() || run.parentId != null || !rows.isEmpty()) {
            judgement = verdict().of(answer);
        }
        // A workflow that can still start afresh need not build on an answer that is in doubt.
        Setback leftOver = judgement.leftOver();
        if (run.parentId != null && run.isOwed() && rows.isEmpty() && leftOver != null) {
            // With a time of its own the next attempt starts afresh, and does not inherit the call that went wrong.
            throw new RunStopped(
                    leftOver.mayPassAnyTime()
                            ? Setback.until(session.now().plusSeconds(30), leftOver.reason(), leftOver.detail())
                            : leftOver);
        }
        return answer;
    }

    private RunVerdict verdict() {
        List<Finding> rows = scan.findings().rows();
        return new RunVerdict(
                agent,
                rows,
                session.steps(),
                alerter.asked(earlier.isResumed()),
                toolCaller().tools(),
                gate,
                run.subject != null || rows.size() == 1);
    }

    /** Runs the tool loop with the agent's model, tools and limits, and tells of each message that it adds. */
    public String converse(List<PromptSection> system, List<Message> opening, Consumer<Message> added) {
        return new ToolLoop(modelCaller(), toolCaller(), agent.limits()).run(system, opening, added);
    }

    /** Asks the agent's model, within its limits, and offers it no tools. */
    public String ask(Prompt prompt) {
        earlier.takeUp(List.of());
        return new ToolLoop(modelCaller(), toolCaller(Map.of()), agent.limits())
                .run(prompt.system(), List.of(new Message.User(prompt.message())));
    }

    /** The agent's instructions, its tools' guidance, its skills and its core memory. */
    public List<PromptSection> standingSections() {
        return AgentPrompts.standing(agent, toolCaller().tools(), skills, memory().entries());
    }

    private ModelCaller modelCaller() {
        List<ChatModel> models = configured(() -> services.models().of(agent));
        String name = models.stream().map(ChatModel::name).collect(Collectors.joining(" or ", "model ", ""));
        ModelCaller caller = new ModelCaller(
                session,
                new RunMeter(services.accounting(), session, agent, dependencies, name),
                services.time(),
                models);
        if (!run.isOwed() && run.parentId == null && scan.findings().rows().isEmpty()) {
            return caller.repeatingGarbledReplies();
        }
        return name.equals(run.labels.get(RunRow.PROBE_OF)) ? caller.withoutRetries() : caller;
    }

    /** A call is known by what it asks, not by its turn, since the host's code may take another path when it restarts. */
    @Override
    public synchronized ToolResult call(String tool, Object input) {
        if (++callCount > agent.limits().toolCalls()) {
            throw new RunStopped(
                    RunReason.TOOL_CALL_LIMIT,
                    "the agent made more than " + agent.limits().toolCalls() + " tool calls");
        }
        JsonNode arguments = JsonLimits.tree("arguments", input);
        String asked = Text.sha256(tool + Json.writeSorted(arguments));
        return toolCaller().call("call:" + asked + ":" + callsMade.merge(asked, 1, Integer::sum), tool, arguments);
    }

    private ToolCaller toolCaller() {
        Map<String, ToolRegistry.Registered> tools =
                configured(() -> services.tools().of(agent));
        if (run.parentId != null) {
            Tool context = WorkflowContextTool.of(run);
            tools.put(context.name(), ToolRegistry.Registered.of(context));
        }
        if (agent.verdicts() == Verdicts.EXPLICIT) {
            tools.put(
                    PassOverTool.NAME,
                    ToolRegistry.Registered.of(new PassOverTool(scan.findings().rows())));
        }
        return toolCaller(tools);
    }

    private ToolCaller toolCaller(Map<String, ToolRegistry.Registered> tools) {
        return new ToolCaller(session, tools, gate, invoker, maxResultSize(), shadow);
    }

    /** A stored definition can outlive what it needs, or come from a node that has more. */
    private static <T> T configured(Supplier<T> part) {
        try {
            return part.get();
        } catch (InvalidInputException e) {
            throw new RunStopped(RunReason.MISCONFIGURED, String.valueOf(e.getMessage()));
        }
    }

    /** Does the run's work, and says how it has ended so far. */
    Ending perform(Function<AgentRun, String> work) {
        // With no rows to count, a run needs room for one alert. One that has begun may finish.
        if (agent.watch().isEmpty() && hourly.room() == 0 && session.steps().isEmpty()) {
            throw hourly.putOff("the run waits");
        }
        // A slot that is served makes up for the slots before it. A watch query's scan settles more, by its rows.
        if (run.source == RunSource.SCHEDULE && agent.watch().isEmpty()) {
            scan = new ScanResult(Findings.NONE, List.of(), debts.replaceableWork());
        }
        String output = requireNonNullElse(work.apply(this), "");
        services.textLimit().problemOf(output).ifPresent(problem -> {
            throw new RunStopped(Setback.of(RunReason.OUTPUT_LIMIT, problem, Setback.Outlook.NEEDS_PERSON));
        });
        if (callCount > 0 && (run.isOwed() || run.parentId != null) && judgement.leftOver() == null) {
            // The host's code has seen its calls fail and carried on, but it cannot know that one failed only for now.
            Setback away = verdict()
                    .toolFault()
                    .filter(fault -> fault.outlook() == Setback.Outlook.PASSES)
                    .orElse(null);
            judgement = new Judgement(judgement.declined(), judgement.open(), away);
        }
        Setback leftOver = judgement.leftOver();
        return nothingNew && output.isEmpty()
                ? Ending.succeeded(RunReason.NOTHING_NEW, scan.findings().whyEmpty(), "")
                : Ending.succeeded(
                        RunReason.COMPLETED,
                        leftOver == null ? "" : "work is still owed: " + leftOver.detail(),
                        output);
    }

    Ending stopped(RunStopped stopped) {
        Ending ending = dependencies.endingOf(stopped);
        Setback setback = ending.setback();
        return setback == null || scan.findings().rows().isEmpty() ? ending : ending.owing(setback.withRowsInHand());
    }

    /** The ending, with what the run has learnt of its dependencies. */
    Ending reporting(Ending ending) {
        return ending.and(dependencies::report);
    }

    /** The ending, with what the run leaves behind of its rows. */
    Ending finalized(Ending ending) {
        ScanFinalizer finalizer =
                new ScanFinalizer(filter, alerter, debts, scan, alerter.asked(earlier.isResumed()), hourly);
        boolean finished = ending.status() != RunStatus.FAILED && ending.status() != RunStatus.CANCELLED;
        return reporting(ending)
                .and(
                        finished
                                ? tx -> finalizer.writeFinished(tx, judgement, earlier.hasTakenUp())
                                : finalizer::writeLeftOut)
                .and(finalizer::watchForFlood);
    }

    @Override
    public JsonNode input() {
        return run.input.deepCopy();
    }

    @Override
    public String tenant() {
        return run.tenant;
    }

    @Override
    public String agent() {
        return agent.slug();
    }

    @Override
    public String runId() {
        return run.id;
    }

    @Override
    public Optional<String> subject() {
        return Optional.ofNullable(run.subject);
    }

    @Override
    public Instant now() {
        return session.asOf();
    }

    @Override
    public String idempotencyKey() {
        return run.work();
    }

    @Override
    public int maxResultSize() {
        return agent.limits().resultSize();
    }

    @Override
    public Alerter alerts() {
        return alerter;
    }

    @Override
    public AgentSkills skills() {
        return skills.skills();
    }

    @Override
    public AgentMemory memory() {
        return memoryOn(services.memory());
    }

    /** The memory that one tool call may use. */
    AgentMemory memoryFor(String callKey) {
        return memoryOn(gate.memoryFor(callKey, services.memory()));
    }

    private AgentMemory memoryOn(MemoryStore store) {
        return AgentMemory.of(store, run.tenant, ShadowNames.of(agent.slug(), shadow), services.time());
    }
}
