package dev.watchpost.dispatch.event;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.internal.Roster;
import dev.watchpost.agent.internal.Target;
import dev.watchpost.internal.Json;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailRow;
import dev.watchpost.trigger.EventTrigger;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An event that meets a trigger's condition. */
record Firing(
        Target target,
        EventTrigger trigger,
        EventRow event,
        @Nullable String subject) {
    static Firing of(Roster.Listener listener, EventRow event) {
        EventTrigger trigger = listener.trigger();
        String subject = trigger.subjectPath().isPresent()
                ? trigger.subjectOf(event.payload()).orElse(null)
                : event.subject();
        return new Firing(listener.target(), trigger, event, subject);
    }

    /** Where the event waits with others like it; null if it gets a run to itself. */
    @Nullable
    String series() {
        if (subject != null) {
            return subject;
        }
        // A subject never starts with a space, and the scans' series has no second word.
        return trigger.debounce().isZero() ? null : " trigger " + trigger.key();
    }

    JsonNode envelope() {
        return Json.object()
                .put("type", event.type())
                .put("id", event.id())
                .put("subject", subject)
                .put("time", event.time().toString())
                .set("payload", event.payload());
    }

    TrailRow entry(Instant now, TrailEntry.Outcome outcome, String detail, @Nullable String runId) {
        return TrailRow.of(now, outcome, detail)
                .by(target.slug(), runId)
                .forEvent(event.id())
                .about(subject, null);
    }
}
