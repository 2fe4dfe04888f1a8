package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.Agent;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trigger.Event;
import dev.watchpost.trigger.TriggerKind;
import dev.watchpost.trigger.TriggerRequest;
import dev.watchpost.trigger.TriggerResult;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class HostsTriggerTest extends OnBothDatabases {
    private static final String ON_QUEUE =
            "triggers: [{kind: queue, with: {topic: tickets}, subject: id, expect_every: 1h}]";

    /** A log of messages, whose cursor is an offset. */
    private static final class Queue implements TriggerKind {
        final List<Map<String, Object>> messages = new CopyOnWriteArrayList<>();
        final List<String> asked = new CopyOnWriteArrayList<>();
        volatile Runnable meanwhile = () -> {};

        void add(int... ids) {
            IntStream.of(ids).forEach(id -> messages.add(Map.of("id", id)));
        }

        @Override
        public TriggerResult ask(TriggerRequest request) {
            asked.add(request.tenant() + "@" + request.cursor().orElse("start"));
            meanwhile.run();
            int from = request.cursor().map(Integer::parseInt).orElse(0);
            int to = Math.min(messages.size(), from + 2);
            List<Event> events = IntStream.range(from, to)
                    .mapToObj(offset -> request.event(messages.get(offset)).withId("m" + offset))
                    .toList();
            return TriggerResult.of(events, String.valueOf(to)).withNext(request.now());
        }

        @Override
        public void check(JsonNode settings) {
            if (!settings.has("topic")) {
                throw new InvalidInputException("topic", "is required");
            }
        }
    }

    private final Queue queue = new Queue();
    private final List<String> woken = new CopyOnWriteArrayList<>();

    private Agent recorder(String slug, String triggers) {
        return inJava(agent(slug, "name: Recorder\n" + triggers), context -> {
            woken.add(slug + " " + context.subject().orElse("scan"));
            return "";
        });
    }

    private AgentRuntime start(Agent... agents) {
        return test.start(builder -> builder.trigger("queue", queue)
                .model(ScriptedModel.of())
                .operatorChannel("#ops")
                .agents(agents));
    }

    private void wait(String time) {
        test.clock().advance(Duration.parse("PT" + time));
    }

    @Test
    void itsEventsWakeEveryAgentThatSharesItOnceAndItsCursorOutlivesARestart() {
        start(
                recorder("all", ON_QUEUE),
                recorder("odd", "triggers: [{kind: queue, with: {topic: tickets}, subject: id, where: {id: [1, 3]}}]"));
        queue.add(1, 2, 3);
        wait("1S");
        assertThat(queue.asked).containsExactly("default@start", "default@2", "default@3");

        test.restart();
        queue.add(4);
        wait("10S");

        assertThat(woken).containsExactlyInAnyOrder("all 1", "all 2", "all 3", "all 4", "odd 1", "odd 3");
        assertThat(trail(2))
                .contains(TrailEntry.Outcome.RECEIVED, TrailEntry.Outcome.QUEUED, TrailEntry.Outcome.CONDITION_FAILED);
    }

    @Test
    void otherSettingsAndOtherTenantsHaveCursorsAndEventsOfTheirOwn() {
        start(recorder("first", ON_QUEUE), recorder("second", ON_QUEUE.replace("tickets", "orders")))
                .tenant("acme")
                .agents();
        queue.add(1);

        wait("1S");

        assertThat(woken).containsExactlyInAnyOrder("first 1", "second 1", "first 1", "second 1");
    }

    @Test
    void theCursorIsCommittedOnlyWithItsEvents() {
        start(recorder("all", ON_QUEUE));
        queue.add(1);
        place.column("ALTER TABLE wp_events RENAME TO away");
        assertThatThrownBy(() -> wait("1S")).isInstanceOf(RuntimeException.class);
        place.column("ALTER TABLE " + (db == Db.SQLITE ? "away RENAME TO wp_events" : "wp_away RENAME TO events"));

        wait("1M");

        assertThat(queue.asked).startsWith("default@start", "default@start", "default@1");
        assertThat(woken).containsExactly("all 1");
    }

    @Test
    void theAnswerToAQuestionThatWasOvertakenIsDropped() {
        AgentRuntime runtime = start(recorder("all", ON_QUEUE));
        queue.add(1);
        queue.meanwhile = () -> {
            queue.meanwhile = () -> {};
            runtime.agents().save(agent("late", "name: Late\nstatus: paused\n" + ON_QUEUE), 0, "olivia");
        };

        wait("1S");

        assertThat(queue.asked).containsExactly("default@start", "default@start", "default@1");
        assertThat(trail(1)).containsOnlyOnce(TrailEntry.Outcome.QUEUED).doesNotContain(TrailEntry.Outcome.DUPLICATE);
    }

    @Test
    @Tag("slow")
    void twoRealNodesNeverAskAtOnceAndMissNothing() {
        AtomicInteger inside = new AtomicInteger();
        AtomicInteger mostInside = new AtomicInteger();
        queue.meanwhile = () -> {
            mostInside.accumulateAndGet(inside.incrementAndGet(), Math::max);
            LockSupport.parkNanos(Duration.ofMillis(30).toNanos());
            inside.decrementAndGet();
        };
        queue.add(IntStream.range(0, 40).toArray());

        for (int node = 0; node < 2; node++) {
            test.start(builder -> builder.clock(InstantSource.system())
                    .pollInterval(Duration.ofMillis(10))
                    .trigger("queue", queue)
                    .agents(recorder("all", ON_QUEUE)));
        }

        await().atMost(Duration.ofSeconds(30)).until(() -> woken.size() >= 40);
        assertThat(woken).hasSize(40).doesNotHaveDuplicates();
        assertThat(mostInside).hasValue(1);
    }

    @Test
    void anOutageIsToldOnceAndLosesNothing() {
        AgentRuntime runtime = start(recorder("all", ON_QUEUE));
        wait("1S");
        queue.meanwhile = () -> {
            throw new IllegalStateException("password swordfish");
        };
        queue.add(1);
        wait("20M");
        queue.meanwhile = () -> {};
        wait("1M");

        assertThat(woken).containsExactly("all 1");
        assertThat(postedTitles()).containsExactly("all is not being woken", "all is being woken again");
        assertThat(runtime.explainAgent("all"))
                .filteredOn(entry -> entry.outcome() == TrailEntry.Outcome.TRIGGER_FAILED)
                .singleElement()
                .satisfies(entry -> assertThat(entry.detail())
                        .contains("IllegalStateException")
                        .doesNotContain("swordfish"));
    }

    @Test
    void anEventThatCannotBeStoredIsToldOfAndHoldsUpNoOther() {
        start(recorder("all", ON_QUEUE));
        queue.messages.add(Map.of("id", 1, "text", "x".repeat(2_000_000)));
        queue.add(2);

        wait("1S");

        assertThat(woken).containsExactly("all 2");
        assertThat(postedTitles()).containsExactly("all has lost events");
    }

    @Test
    void aKindThatFindsNothingForTooLongRaisesTheDeadManAlarm() {
        start(recorder("all", ON_QUEUE.replace("subject:", "every: 30m, subject:")));

        wait("61M");

        assertThat(postedTitles()).containsExactly("all is not being woken");
        assertThat(queue.asked).hasSize(4);
    }

    @Test
    void itIsForgottenWithItsLastAgent() {
        AgentRuntime runtime = start(recorder("all", ON_QUEUE));
        wait("1S");
        queue.asked.clear();

        runtime.agents().delete("all", "olivia");
        wait("1M");

        assertThat(queue.asked).isEmpty();
        assertThat(place.count("wp_timers WHERE kind = 'feed'")).isZero();
    }

    @Test
    void anUnknownKindOrBadSettingsAreRefusedWhenTheRuntimeIsBuilt() {
        assertThatThrownBy(() ->
                        start(recorder("a", "triggers: [{kind: qeueu}]"), recorder("b", "triggers: [{kind: queue}]")))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll(
                        "a, trigger 'qeueu': the runtime has no such kind", "b, trigger 'queue': topic: is required");
        assertThatThrownBy(() -> agent("a", "name: A\ntriggers: [{kind: queue, with: tickets, every: 0s}]"))
                .hasMessageContainingAll("must be the kind's settings", "must be at least 1s");
    }
}
