package dev.watchpost.backtest.internal;

import static java.util.Objects.requireNonNullElse;

import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.alert.Alert;
import dev.watchpost.internal.Text;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.run.RunStatus;
import dev.watchpost.trigger.EventTrigger;
import dev.watchpost.trigger.Trigger;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Watches one version's scratch runtime. Everything there happens on the thread that advances the clock. */
final class Tally implements RunListener {
    private record Failure(String agent, String reason) {}

    private final List<Agent> agents;
    private final SpendingCap cap;
    private final SpendingCap.Account account;
    private final Runnable beforeRun;
    private final List<Sent> sent = new ArrayList<>();
    private final Map<Failure, Long> failures = new LinkedHashMap<>();
    private final Map<Failure, String> firstDetails = new HashMap<>();
    private @Nullable RuntimeException hostFailure;
    private @Nullable Instant stoppedAt;
    private boolean over;
    private long runs;
    private long modelRuns;
    private long modelCalls;

    Tally(List<Agent> agents, SpendingCap cap, Runnable beforeRun) {
        this.agents = agents;
        this.cap = cap;
        this.account = cap.newAccount();
        this.beforeRun = beforeRun;
    }

    SpendingCap.Account account() {
        return account;
    }

    @Override
    public void runStarted(Run run) {
        over = cap.isReached();
        try {
            beforeRun.run();
        } catch (RuntimeException e) {
            // The runtime would only log what a listener throws.
            hostFailure = requireNonNullElse(hostFailure, e);
        }
    }

    @Override
    public void runFinished(Run run) {
        if (over) {
            return;
        }
        stoppedAt = cap.isReached() ? run.finishedAt().orElseThrow() : null;
        runs++;
        modelRuns += run.modelCalls() > 0 ? 1 : 0;
        modelCalls += run.modelCalls();
        if (run.status() == RunStatus.FAILED) {
            Failure failure =
                    new Failure(run.agent(), run.reason().map(Text::name).orElse(""));
            failures.merge(failure, 1L, Long::sum);
            firstDetails.putIfAbsent(failure, run.detail());
        }
    }

    @Override
    public void alertSettled(Alert alert) {
        Sent.of(alert).filter(message -> !over).ifPresent(sent::add);
    }

    /** When the cap cut one of this version's runs off. */
    Optional<Instant> stoppedAt() {
        return Optional.ofNullable(stoppedAt);
    }

    void rethrowHostFailure() {
        if (hostFailure != null) {
            throw hostFailure;
        }
    }

    boolean listensForEvents() {
        return agents.stream()
                .flatMap(agent -> agent.definition().triggers().stream())
                .anyMatch(EventTrigger.class::isInstance);
    }

    Side before(Instant cutOff) {
        return new Side(
                agents.stream().map(agent -> agent.definition().slug()).toList(),
                sent.stream().filter(message -> message.at().isBefore(cutOff)).toList(),
                runs,
                modelRuns,
                modelCalls,
                failures.values().stream().mapToLong(Long::longValue).sum(),
                account.cost());
    }

    /** @param version words that follow an agent's name */
    List<String> warnings(String version) {
        List<String> warnings = new ArrayList<>();
        for (Agent agent : agents) {
            String slug = agent.definition().slug();
            if (agent.definition().triggers().stream().noneMatch(Trigger::enabled)) {
                warnings.add(slug + version + " has no trigger, so it never ran.");
            } else if (!(agent instanceof AgentDefinition)) {
                warnings.add(
                        slug + " is written in Java. What it does other than through its context was not held back.");
            }
        }
        failures.forEach((failure, count) -> warnings.add(failure.agent() + version + " failed " + count
                + (count == 1 ? " run" : " runs") + " with " + failure.reason() + ": " + firstDetails.get(failure)));
        return warnings;
    }
}
