package dev.watchpost.backtest.eval.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.backtest.BacktestReport;
import dev.watchpost.backtest.eval.Attempt;
import dev.watchpost.backtest.internal.Sent;
import dev.watchpost.run.Run;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The inside of an {@link Attempt}.
 *
 * @param leftRows whether the run had no room for some of the case's rows
 */
public record CaseAttempt(
        Case frozen,
        AgentDefinition agent,
        Run run,
        List<Sent> sent,
        List<String> texts,
        int unansweredCalls,
        boolean leftRows)
        implements Attempt {
    @Override
    public JsonNode given() {
        return frozen.json().deepCopy();
    }

    @Override
    public List<BacktestReport.Entry> alerts() {
        return List.copyOf(sent.stream().filter(Sent::isAlert).toList());
    }

    /** The alerts that count. */
    Set<Case.Flag> raised() {
        return alerts().stream()
                .map(alert -> Case.Flag.of(alert.subject(), alert.tag()))
                .filter(flag ->
                        frozen.expected().contains(flag) || !frozen.ignored().contains(flag))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
