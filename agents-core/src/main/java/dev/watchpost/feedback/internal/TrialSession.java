package dev.watchpost.feedback.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.backtest.eval.Eval;
import dev.watchpost.backtest.eval.EvalReport;
import dev.watchpost.backtest.eval.EvalSet;
import dev.watchpost.backtest.eval.Score;
import dev.watchpost.backtest.eval.internal.CaseAttempt;
import dev.watchpost.backtest.eval.internal.LiveEvals;
import dev.watchpost.backtest.internal.Live;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.feedback.Trial;
import dev.watchpost.feedback.TrialReport;
import dev.watchpost.feedback.TrialReport.Outcome;
import dev.watchpost.feedback.internal.RatedCase.Item;
import dev.watchpost.feedback.internal.TrialResult.Line;
import dev.watchpost.run.RunStatus;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One trial. Each case first gets its {@link TrialRows}, which settle a direct agent's alerts. What is left for a model
 * to judge is then run as one eval, under its spending cap. An alert counts as gone only if nothing went wrong.
 */
final class TrialSession {
    private record Replay(JsonNode json, List<Item> items) {}

    private final Live live;
    private final Trial trial;
    private final AgentDefinition agent;
    private final boolean direct;
    private final List<Line> lines = new ArrayList<>();
    private final Map<String, Replay> replays = new LinkedHashMap<>();
    private boolean usedToday;

    TrialSession(Live live, Trial trial) {
        this.live = live;
        this.trial = trial;
        this.agent = trial.changed();
        this.direct = !agent.usesModel() && live.withCode(agent) instanceof AgentDefinition;
    }

    TrialReport run(List<RatedCase> cases) {
        cases.forEach(this::prepare);
        Optional<EvalReport> eval = replays.isEmpty() ? Optional.empty() : Optional.of(replay());
        return new TrialResult(
                List.copyOf(lines),
                usedToday,
                eval.map(EvalReport::warnings).orElse(List.of()),
                eval.map(EvalReport::modelCalls).orElse(0L),
                eval.map(EvalReport::cost).orElse(Optional.of(BigDecimal.ZERO)));
    }

    private void prepare(RatedCase rated) {
        TrialRows rows;
        try {
            rows = new TrialRows(live, rated, agent);
        } catch (WatchpostException e) {
            rated.items().forEach(item -> lines.add(Line.of(item, Outcome.FAILED, String.valueOf(e.getMessage()))));
            return;
        }
        usedToday |= rows.usedToday();
        List<Item> forModel = new ArrayList<>();
        for (Item item : rated.items()) {
            if (rows.hasMovedOn(item)) {
                lines.add(Line.of(item, Outcome.UNKNOWN, "the query that raised it has no row for it today either"));
            } else if (direct || (!agent.watch().isEmpty() && rows.isEmpty())) {
                lines.add(Line.of(item, rows.has(item)));
            } else if (agent.watch().isEmpty() && !rated.hasTranscript()) {
                lines.add(Line.of(item, Outcome.UNKNOWN, "there is no record of what a model saw of it"));
            } else {
                forModel.add(item);
            }
        }
        if (!forModel.isEmpty()) {
            replays.put(rated.frozen().id(), new Replay(rows.toCase(), forModel));
        }
    }

    private EvalReport replay() {
        EvalSet cases = EvalSet.of(replays.values().stream().map(Replay::json).toList());
        Eval.Builder eval = Eval.builder(live.storage()::scratch, cases)
                .agents(List.of(agent))
                .scorer("trial", attempt -> {
                    settle((CaseAttempt) attempt);
                    return Score.NONE;
                });
        trial.spendingCap().ifPresent(eval::spendingCap);
        return new LiveEvals(live).run(eval.build());
    }

    private void settle(CaseAttempt attempt) {
        for (Item item : requireNonNull(replays.get(attempt.frozen().id())).items()) {
            boolean raised = attempt.alerts().stream()
                    .anyMatch(alert -> alert.subject().equals(item.subject())
                            && RatingDesk.flagOf(alert.tag()).equals(item.tag()));
            if (attempt.run().status() != RunStatus.SUCCEEDED) {
                lines.add(Line.of(
                        item, Outcome.FAILED, "the run failed: " + attempt.run().detail()));
            } else if (!raised && attempt.leftRows()) {
                lines.add(Line.of(item, Outcome.UNKNOWN, "the run's limits left some rows for the next"));
            } else if (!raised && agent.watch().isEmpty() && attempt.unansweredCalls() > 0) {
                // With no rows, its tools' answers were all that it had to go on.
                lines.add(Line.of(item, Outcome.UNKNOWN, "the model asked for what the case does not hold"));
            } else {
                lines.add(Line.of(item, raised));
            }
        }
    }
}
