package dev.watchpost.trigger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.internal.Json;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventTriggerTest {
    private final EventTrigger trigger = Trigger.event("ticket_updated").withSubject("ticket.id");

    @ParameterizedTest
    @ValueSource(strings = {"42", "42.0", "\" 42 \"", "[42]"})
    void spellsASubjectOneWay(String id) {
        assertThat(trigger.subjectOf(Json.parse("{\"ticket\": {\"id\": " + id + "}}")))
                .contains("42");
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "\"\"", "true", "{}", "[]", "[1, 2]"})
    void hasNoSubjectForAnUnusableId(String id) {
        assertThat(trigger.subjectOf(Json.parse("{\"ticket\": {\"id\": " + id + "}}")))
                .isEmpty();
    }

    @Test
    void neverWaitsLessThanItsDebounce() {
        assertThat(trigger.withDebounce(Duration.ofMinutes(1)).maxWait()).isEqualTo(Duration.ofMinutes(5));
        EventTrigger slow = trigger.withDebounce(Duration.ofHours(1));
        assertThat(slow.maxWait()).isEqualTo(Duration.ofHours(1));
        assertThatThrownBy(() -> slow.withMaxWait(Duration.ofMinutes(5)))
                .hasMessage("max_wait: must be at least the debounce, 1h");
    }

    /** Keys are stored, so their spelling must not change between releases. */
    @Test
    void hasAKeyThatTimingsLeaveAlone() {
        assertThat(trigger.withCooldown(Duration.ofHours(1)).key()).isEqualTo("event ticket_updated by ticket.id");
        assertThat(trigger.withCondition(Condition.of(Map.of("ticket.status", "open")))
                        .key())
                .isEqualTo("event ticket_updated by ticket.id where 389f2612");
    }
}
