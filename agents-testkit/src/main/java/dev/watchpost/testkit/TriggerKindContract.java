package dev.watchpost.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.tuple;

import dev.watchpost.time.SimulatedClock;
import dev.watchpost.trigger.Event;
import dev.watchpost.trigger.Feed;
import dev.watchpost.trigger.Trigger;
import dev.watchpost.trigger.TriggerKind;
import dev.watchpost.trigger.TriggerRequest;
import dev.watchpost.trigger.TriggerResult;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** What every {@link TriggerKind} must do. Extend it, and give it your kind and a way to make something happen. */
public abstract class TriggerKindContract {
    private static final int MOST_QUESTIONS = 1_000;

    /** The time of the requests. A kind that follows a calendar advances it in {@link #cause}. */
    protected final SimulatedClock clock = SimulatedClock.at(Instant.parse("2026-03-02T09:00:00Z"));

    private @Nullable String cursor;

    /** For subclasses. */
    protected TriggerKindContract() {}

    /** A new instance on this test's source, as another node would have. It is called for each question. */
    protected abstract TriggerKind newKind();

    /** Valid settings, as a map or a Jackson object. */
    protected abstract Object settings();

    /** Makes one more thing happen, for which the kind must give one event to the default tenant. */
    protected abstract void cause() throws Exception;

    @Test
    void acceptsItsSettings() {
        assertThatCode(() -> newKind().check(feed().settings())).doesNotThrowAnyException();
    }

    @Test
    void givesEachThingOnceToTheTriggersThatAsked() throws Exception {
        drain();

        for (int round = 0; round < 3; round++) {
            cause();
            assertThat(drain()).extracting(Event::type).containsExactly(feed().eventType());
            assertThat(drain()).as("events when nothing more has happened").isEmpty();
        }
    }

    @Test
    void givesTheSameAgainWhenItsAnswerWasNotCommitted() throws Exception {
        drain();
        cause();
        String committed = cursor;
        List<Event> lost = drain();

        cursor = committed;

        assertThat(drain())
                .hasSize(1)
                .extracting(Event::id, Event::subject)
                .containsExactlyElementsOf(lost.stream()
                        .map(event -> tuple(event.id(), event.subject()))
                        .toList());
    }

    @Test
    void keepsWhatHappenedWhileNobodyAsked() throws Exception {
        drain();
        cause();

        clock.advance(Duration.ofHours(6));

        assertThat(drain()).hasSize(1);
    }

    /** Asks as the runtime does, until the kind no longer wants to be asked at once. */
    private List<Event> drain() throws Exception {
        List<Event> events = new ArrayList<>();
        for (int question = 0; question < MOST_QUESTIONS; question++) {
            TriggerResult result = newKind()
                    .ask(TriggerRequest.of(feed(), "default", clock.instant()).withCursor(cursor));
            events.addAll(result.events());
            cursor = result.cursor().orElse(cursor);
            if (result.next().filter(next -> !next.isAfter(clock.instant())).isEmpty()) {
                return events;
            }
        }
        throw new AssertionError("the kind still wants to be asked at once after " + MOST_QUESTIONS + " questions");
    }

    private Feed feed() {
        return Trigger.of("tested", settings()).feed().orElseThrow();
    }
}
