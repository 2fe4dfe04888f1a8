package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.Agent;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.run.RunReason;
import dev.watchpost.time.SimulatedClock;
import dev.watchpost.trigger.Event;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A backlog is rows, and holds up nobody else. */
class TurnsTest extends OnBothDatabases {
    private final List<String> served = new ArrayList<>();

    private Agent recording(String slug, String limits) {
        return inJava(agent(slug, "triggers: [{event: " + slug + "}]\n" + limits), context -> {
            served.add(context.tenant() + " " + slug);
            return "";
        });
    }

    private static List<Event> many(String type, int count) {
        return IntStream.range(0, count)
                .mapToObj(id -> Event.of(type, Map.of()).withSubject(id))
                .toList();
    }

    /** Does the tasks that are due, one at a time, until the condition holds. */
    private void workUntil(BooleanSupplier condition) {
        Runnable detach = test.clock().attach(new SimulatedClock.Follower() {
            @Override
            public Optional<Instant> nextDue() {
                return condition.getAsBoolean() ? Optional.of(Instant.MIN) : Optional.empty();
            }

            @Override
            public void runNext() {
                throw new IllegalStateException("enough");
            }
        });
        assertThatThrownBy(test.clock()::runDue).hasMessage("enough");
        detach.run();
    }

    @Test
    void anotherAgentAndAnotherTenantGetTheirTurnBehindABacklog() {
        AgentRuntime runtime = test.start(
                builder -> builder.concurrentRunsPerTenant(2).agents(recording("bulk", ""), recording("urgent", "")));
        runtime.tenant("acme").publishAll(many("bulk", 60));
        runtime.tenant("acme").publishAll(many("urgent", 1));
        runtime.tenant("other").publishAll(many("urgent", 1));
        assertThat(place.count("wp_run_tasks")).isEqualTo(3);

        test.clock().runDue();

        assertThat(served).hasSize(62);
        assertThat(served.subList(0, 5)).contains("acme urgent", "other urgent");
    }

    @Test
    void aRaisedLimitWakesTheBacklogAtOnce() {
        test.start(builder -> builder.agents(recording("bulk", "limits: {concurrent_runs: 1}")));
        test.runtime().publishAll(many("bulk", 20));
        workUntil(() -> served.size() == 2);
        assertThat(place.count("wp_run_tasks")).isOne();

        test.runtime()
                .agents()
                .save(recording("bulk", "limits: {concurrent_runs: 6}").definition(), 1, "ana");

        assertThat(place.count("wp_run_tasks")).isEqualTo(6);
    }

    @Test
    void aPauseCancelsAWholeBacklogAndListenersHearOfEachRun() {
        List<RunReason> heard = new ArrayList<>();
        test.start(builder -> builder.agents(recording("bulk", "")).listener(new RunListener() {
            @Override
            public void runFinished(Run run) {
                heard.add(run.reason().orElseThrow());
            }
        }));
        test.runtime().publishAll(many("bulk", 30));
        workUntil(() -> served.size() == 1);
        test.runtime().publishAll(many("bulk", 40).subList(30, 40));

        test.runtime().agents().pause("bulk");
        test.runtime().agents().resume("bulk");
        test.clock().runDue();

        assertThat(served).hasSize(1);
        assertThat(heard).hasSize(40).filteredOn(RunReason.PAUSED::equals).hasSize(39);
        assertThat(test.runtime().health().queueDepth()).isZero();
    }
}
