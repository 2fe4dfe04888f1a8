package dev.watchpost.backtest.eval.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.alert.Alert;
import dev.watchpost.backtest.eval.EvalReport;
import dev.watchpost.backtest.eval.Score;
import dev.watchpost.backtest.internal.Live;
import dev.watchpost.backtest.internal.Redefined;
import dev.watchpost.backtest.internal.Scratch;
import dev.watchpost.backtest.internal.Sent;
import dev.watchpost.backtest.internal.SpendingCap;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.run.RunRequest;
import dev.watchpost.run.Step;
import dev.watchpost.time.SimulatedClock;
import dev.watchpost.tool.Tool;
import dev.watchpost.watch.WatchSource;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One eval. Every run has a scratch runtime to itself, so no case sees another's tags or memory. */
final class EvalSession {
    /** What one run left behind. */
    private static final class Witness implements RunListener {
        final List<Sent> sent = new ArrayList<>();
        final List<Step> calls = new ArrayList<>();
        boolean leftRows;

        @Nullable
        Run run;

        @Override
        public void stepFinished(Run running, Step step) {
            leftRows |= step.kind() == Step.Kind.WATCH
                    && step.output().path("waiting").asInt() > 0;
            if (step.kind() == Step.Kind.TOOL && !step.error()) {
                calls.add(step);
            }
        }

        @Override
        public void runFinished(Run ended) {
            run = ended;
        }

        @Override
        public void alertSettled(Alert alert) {
            Sent.of(alert).ifPresent(sent::add);
        }
    }

    private final Live live;
    private final EvalPlan plan;
    private final SpendingCap cap;
    private final SpendingCap.Account account;
    private long modelRuns;
    private long modelCalls;
    private int unanswered;

    EvalSession(Live live, EvalPlan plan) {
        this.live = live;
        this.plan = plan;
        this.cap = new SpendingCap(live, plan.cap());
        this.account = cap.newAccount();
    }

    EvalReport run() {
        cap.admit(plan.agents().values().stream().map(live::withCode).toList());
        cap.admit(plan.judges().values().stream().<Agent>map(Judge::agent).toList());
        Map<String, Map<String, Score>> cases = new LinkedHashMap<>();
        for (Case frozen : plan.cases()) {
            cases.put(frozen.id(), score(attempt(frozen)));
            plan.progress().accept((double) cases.size() / plan.cases().size());
        }
        List<String> warnings = new ArrayList<>(cap.warnings());
        if (unanswered > 0) {
            warnings.add("Tool calls for which the data set has no result, and which were answered with an error: "
                    + unanswered + ".");
        }
        String dataSet = Text.sha256(Json.writeSorted(
                Json.array().addAll(plan.cases().stream().map(Case::json).toList())));
        return new ScoredEval(
                dataSet,
                Collections.unmodifiableMap(cases),
                List.copyOf(warnings),
                modelRuns,
                modelCalls,
                account.cost(),
                cap.isReached());
    }

    private CaseAttempt attempt(Case frozen) {
        Agent agent = live.withCode(requireNonNull(plan.agents().get(frozen.agent())));
        AgentDefinition definition = agent.definition();
        FrozenWorld world =
                new FrozenWorld(frozen, live.data().map(WatchSource::tools).orElse(List.of()));
        RunRequest scan = RunRequest.of(frozen.agent()).withInput(frozen.input());
        Witness seen = perform(
                Redefined.of(agent, FrozenWorld.adapt(definition)),
                frozen.subject().map(scan::withSubject).orElse(scan),
                frozen.now(),
                frozen.memory(),
                world);
        Run run = requireNonNull(seen.run);
        modelRuns += run.modelCalls() > 0 ? 1 : 0;
        unanswered += world.unanswered();
        return new CaseAttempt(
                frozen, definition, run, seen.sent, texts(definition, run, seen), world.unanswered(), seen.leftRows);
    }

    private List<String> texts(AgentDefinition agent, Run run, Witness seen) {
        Map<String, Tool.Effect> effects =
                live.tools(agent).stream().collect(Collectors.toMap(Tool::name, Tool::effect));
        Set<Tool.Effect> outward = Set.of(Tool.Effect.IDEMPOTENT, Tool.Effect.IRREVERSIBLE);
        List<String> texts = new ArrayList<>();
        seen.sent.stream().filter(message -> !message.isAlert()).forEach(digest -> texts.add(digest.body()));
        seen.calls.stream()
                .filter(call -> outward.contains(effects.getOrDefault(call.name(), Tool.Effect.NONE)))
                .flatMap(call ->
                        call
                                .input()
                                .valueStream()
                                .map(JsonNode::asText)
                                .max(Comparator.comparing(String::length))
                                .stream())
                .forEach(texts::add);
        boolean canTell = !agent.usesModel()
                || effects.values().stream()
                        .anyMatch(effect -> effect == Tool.Effect.NOTIFIES || outward.contains(effect));
        return canTell || !texts.isEmpty() || run.output().isBlank() ? List.copyOf(texts) : List.of(run.output());
    }

    private Map<String, Score> score(CaseAttempt answer) {
        Map<String, Score> scores = new LinkedHashMap<>();
        plan.scorers().forEach((name, scorer) -> scores.put(name, scorer.score(answer)));
        plan.judges().forEach((name, judge) -> {
            FrozenWorld world = new FrozenWorld(answer.frozen(), List.of());
            Witness seen = perform(
                    judge.agent(), judge.request(answer), answer.frozen().now(), Map.of(), world);
            scores.put(name, judge.verdict(requireNonNull(seen.run)));
        });
        scores.values().removeIf(score -> score.weight() == 0);
        return Collections.unmodifiableMap(scores);
    }

    private Witness perform(
            Agent agent, RunRequest request, Instant now, Map<String, String> memory, FrozenWorld world) {
        Witness seen = new Witness();
        Scratch.Setup setup = new Scratch.Setup(
                plan.scratch().get(),
                SimulatedClock.withRealPauses(now),
                List.of(agent),
                account::metered,
                world::freeze,
                world,
                null,
                seen);
        try (Scratch scratch = live.scratch(setup)) {
            scratch.remember(request.agent(), memory);
            scratch.queue(request);
            scratch.drain();
        }
        modelCalls +=
                requireNonNull(seen.run, "a drained runtime has ended its run").modelCalls();
        return seen;
    }
}
