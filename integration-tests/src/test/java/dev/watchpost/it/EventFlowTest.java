package dev.watchpost.it;

import static dev.watchpost.trail.TrailEntry.Outcome.BAD_SIGNATURE;
import static dev.watchpost.trail.TrailEntry.Outcome.CONDITION_FAILED;
import static dev.watchpost.trail.TrailEntry.Outcome.COOLDOWN;
import static dev.watchpost.trail.TrailEntry.Outcome.DEBOUNCED;
import static dev.watchpost.trail.TrailEntry.Outcome.DUPLICATE;
import static dev.watchpost.trail.TrailEntry.Outcome.NO_SUBJECT;
import static dev.watchpost.trail.TrailEntry.Outcome.NO_TRIGGER;
import static dev.watchpost.trail.TrailEntry.Outcome.PAUSED;
import static dev.watchpost.trail.TrailEntry.Outcome.QUEUED;
import static dev.watchpost.trail.TrailEntry.Outcome.RECEIVED;
import static dev.watchpost.trail.TrailEntry.Outcome.RUN_SUCCEEDED;
import static dev.watchpost.trail.TrailEntry.Outcome.SWITCHED_OFF;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.Agent;
import dev.watchpost.alert.Notification;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.run.RunSource;
import dev.watchpost.store.Query;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trigger.Event;
import dev.watchpost.webhook.WebhookRequest;
import dev.watchpost.webhook.WebhookResult;
import dev.watchpost.webhook.WebhookSource;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EventFlowTest extends OnBothDatabases {
    private final List<JsonNode> inputs = new ArrayList<>();
    private Runnable duringRun = () -> {};

    private Agent watcher(String trigger) {
        return inJava(agent("watcher", "triggers: [{event: ticket_updated, " + trigger + "}]"), context -> {
            inputs.add(context.input());
            duringRun.run();
            return "";
        });
    }

    private void start(String trigger) {
        test.start(builder -> builder.agents(watcher(trigger)));
    }

    private List<TrailEntry.Outcome> eventTrail(String id) {
        return test.runtime().explainEvent(id).stream().map(TrailEntry::outcome).toList();
    }

    private List<String> newestIds() {
        return inputs.stream()
                .map(input -> input.at("/trigger_event/id").asText())
                .toList();
    }

    @Test
    void aRunIsGivenItsEventInAnEnvelope() {
        start("subject: ticket.id");

        test.publish(updated(42).withId("e1").withTime(START.minusSeconds(5)));

        assertThat(inputs).containsExactly(Json.parse("""
                {"trigger_event": {"type": "ticket_updated", "id": "e1", "subject": "42", "time": "2026-03-02T12:59:55Z",
                 "payload": {"ticket": {"id": 42, "status": "open"}}}}"""));
        assertThat(test.runs().get(0).source()).isEqualTo(RunSource.EVENT);
    }

    @Test
    void anIdThatComesAgainIsDroppedAndExplained() {
        start("subject: ticket.id");

        assertThat(test.publish(updated(1).withId("e1")).duplicate()).isFalse();
        test.clock().advance(Duration.ofSeconds(1));
        assertThat(test.publish(updated(1).withId("e1")).duplicate()).isTrue();

        assertThat(inputs).hasSize(1);
        assertThat(eventTrail("e1")).containsExactly(RECEIVED, QUEUED, RUN_SUCCEEDED, DUPLICATE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", debounce: 60s"})
    void aThousandEventsInABurstStartAtMostTwoRunsAndTheLastIsSeen(String debounce) {
        start("subject: ticket.id" + debounce);
        duringRun = () -> {
            duringRun = () -> {};
            for (int batch = 5; batch < 10; batch++) {
                publishHundred(batch);
            }
        };

        IntStream.range(0, 5).forEach(this::publishHundred);
        test.clock().advance(Duration.ofMinutes(10));

        assertThat(newestIds()).containsExactly("e499", "e999");
        assertThat(inputs.get(1).path("event_count").asInt()).isEqualTo(500);
        assertThat(inputs.get(1).path("earlier_events").findValuesAsText("id"))
                .startsWith("e990")
                .contains("e998");
        assertThat(test.runtime().explainEvent("e700"))
                .filteredOn(entry -> entry.outcome() == DEBOUNCED)
                .extracting(entry -> entry.runId().orElseThrow())
                .containsExactly(test.runs().get(1).id());
    }

    private void publishHundred(int batch) {
        test.runtime()
                .publishAll(IntStream.range(batch * 100, batch * 100 + 100)
                        .mapToObj(i -> updated(1).withId("e" + i))
                        .toList());
    }

    @Test
    void debounceWaitsForQuietPerSubjectButNoLongerThanTheMaximum() {
        start("subject: ticket.id, debounce: 60s");

        test.publish(updated(2).withId("other"));
        for (int i = 0; i < 7; i++) {
            test.publish(updated(1).withId("e" + i));
            test.clock().advance(Duration.ofSeconds(55));
        }
        test.clock().advance(Duration.ofMinutes(5));

        assertThat(newestIds()).containsExactly("other", "e5", "e6");
        assertThat(test.runs())
                .extracting(run ->
                        Duration.between(START, run.startedAt().orElseThrow()).toSeconds())
                .containsExactly(60L, 300L, 390L);
    }

    @Test
    void eventsWithNoSubjectAndNoDebounceEachGetARun() {
        start("where: {ticket.status: open}");

        test.runtime().publishAll(List.of(updated(1).withId("a"), updated(2).withId("b")));
        test.clock().runDue();

        assertThat(newestIds()).containsExactly("a", "b");
    }

    @Test
    void anEventThatTwoTriggersOfOneAgentMatchMakesOneRunAtTheEarlierTime() {
        start(
                "subject: ticket.id, debounce: 60s}, {event: ticket_updated, subject: ticket.id, where: {ticket.status: urgent}");

        test.publish(updated(1).withId("calm"));
        test.publish(updated(1, "urgent").withId("urgent"));
        assertThat(newestIds()).containsExactly("urgent");
        test.clock().advance(Duration.ofMinutes(10));

        assertThat(inputs)
                .singleElement()
                .satisfies(
                        input -> assertThat(input.path("event_count").asInt()).isEqualTo(2));
    }

    @ParameterizedTest
    @CsvSource({"subject, 'a,c,d'", "trigger, 'a,d'"})
    void aCooldownSkipsEventsUntilItsWindowHasPassed(String scope, String ran) {
        start("subject: ticket.id, cooldown: 10m, cooldown_per: " + scope);

        test.publish(updated(1).withId("a"));
        test.clock().advance(Duration.ofSeconds(599));
        test.publish(updated(1).withId("b"));
        test.publish(updated(2).withId("c"));
        test.clock().advance(Duration.ofSeconds(1));
        test.publish(updated(1).withId("d"));

        assertThat(String.join(",", newestIds())).isEqualTo(ran);
        assertThat(eventTrail("b")).containsExactly(RECEIVED, COOLDOWN);
    }

    @Test
    void aFailedConditionIsExplainedByTheDefinitionOfItsDayAndCostsNoRow() {
        start("subject: ticket.id, where: {ticket.status: open}");
        test.publish(updated(1, "closed"));

        test.restart(builder -> builder.agents(watcher("subject: ticket.id")));

        assertThat(trail(1)).containsExactly(RECEIVED, CONDITION_FAILED);
        assertThat(test.runtime().explain(1).get(1).detail()).contains("ticket.status", "\"closed\"");
        assertThat(place.count("wp_trail")).isZero();
    }

    @Test
    void everyOtherWayThatAnEventStopsIsExplained() {
        start("subject: ticket.id");
        test.publish(Event.of("ticket_deleted", Map.of()).withId("unheard").withSubject(1));
        test.publish(Event.of("ticket_updated", Map.of()).withId("nameless"));
        test.runtime().agents().pause("watcher");
        test.publish(updated(1).withId("paused"));
        test.runtime().agents().resume("watcher");
        test.restart(builder -> builder.agents(watcher("subject: ticket.id")).eventTriggersEnabled(false));
        test.publish(updated(1).withId("all off"));
        test.restart(builder -> builder.agents(watcher("subject: ticket.id, enabled: false")));
        test.publish(updated(1).withId("off"));

        assertThat(eventTrail("unheard")).containsExactly(RECEIVED, NO_TRIGGER);
        assertThat(eventTrail("nameless")).containsExactly(RECEIVED, NO_SUBJECT);
        assertThat(eventTrail("paused")).containsExactly(RECEIVED, PAUSED);
        assertThat(eventTrail("all off")).containsExactly(RECEIVED, SWITCHED_OFF);
        assertThat(eventTrail("off")).containsExactly(RECEIVED, SWITCHED_OFF);
        assertThat(trail(1)).contains(NO_TRIGGER, PAUSED, SWITCHED_OFF);
        assertThat(inputs).isEmpty();
    }

    @Test
    void unsignedRequestsShareOneRowAnHourAndShowInEveryTrail() {
        start("subject: ticket.id");
        WebhookSource refusing = (request, now) -> WebhookResult.unauthenticated("the signature is wrong");

        for (int i = 0; i < 50; i++) {
            assertThat(test.runtime()
                            .receive("desk", refusing, WebhookRequest.of(Map.of(), new byte[0]))
                            .status())
                    .isEqualTo(401);
        }

        assertThat(place.count("wp_request_counts") + place.count("wp_trail") + place.count("wp_events"))
                .isEqualTo(1);
        assertThat(trail(1)).containsExactly(BAD_SIGNATURE);
        assertThat(test.runtime().explainEvent("never stored").get(0).detail())
                .contains("desk", "50", "the signature is wrong");
    }

    @Test
    void aPayloadPastTheLimitsIsRefusedAndItsBatchIsNotStored() {
        start("subject: ticket.id");
        Event huge = Event.of("ticket_updated", Map.of("text", "x".repeat(1 << 20)));
        Event deep = Event.of("ticket_updated", Json.parse("[".repeat(65) + "]".repeat(65)));

        assertThatThrownBy(() -> test.runtime().publishAll(List.of(updated(1), huge)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("1 MiB");
        assertThatThrownBy(() -> test.publish(deep))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("64 levels");
        assertThat(test.runtime().events(Query.all()).items()).isEmpty();
    }

    @Test
    void aSilentTriggerIsReportedOnceAndAgainWhenItRecovers() {
        test.start(builder -> builder.operatorChannel("#ops").agents(watcher("subject: ticket.id, expect_every: 24h")));

        test.clock().advance(Duration.ofHours(23));
        test.publish(updated(1));
        test.clock().advance(Duration.ofHours(23));
        assertThat(postedTitles()).isEmpty();
        test.restart();
        test.clock().advance(Duration.ofDays(5));
        test.publish(updated(1));
        test.publish(updated(1));

        assertThat(postedTitles()).containsExactly("watcher is not being woken", "watcher is being woken again");
        assertThat(test.notifier().posted()).extracting(Notification::channel).containsOnly("#ops");
    }

    @Test
    void failuresInARowAreReportedOnceAndAgainWhenTheyEnd() {
        start("subject: ticket.id");
        duringRun = () -> {
            throw new IllegalStateException("broken");
        };

        IntStream.range(0, 2).forEach(id -> test.publish(updated(id)));
        assertThat(postedTitles()).isEmpty();
        IntStream.range(2, 6).forEach(id -> test.publish(updated(id)));
        duringRun = () -> {};
        IntStream.range(0, 2).forEach(id -> test.publish(updated(id)));

        assertThat(postedTitles()).containsExactly("watcher has failed 3 runs in a row", "watcher is working again");
    }
}
