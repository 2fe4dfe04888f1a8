package dev.watchpost.trail.internal;

import dev.watchpost.internal.Text;
import dev.watchpost.trail.TrailEntry;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A trail entry, whether stored or worked out from other rows. */
public record TrailRow(
        Instant time,
        TrailEntry.Outcome outcome,
        String detail,
        Optional<String> agent,
        Optional<String> eventId,
        Optional<String> runId,
        Optional<String> subject,
        Optional<String> tag)
        implements TrailEntry {

    public static TrailRow of(Instant time, Outcome outcome, String detail) {
        Optional<String> none = Optional.empty();
        return new TrailRow(time, outcome, detail, none, none, none, none, none);
    }

    public TrailRow by(@Nullable String agent, @Nullable String runId) {
        return new TrailRow(
                time, outcome, detail, Optional.ofNullable(agent), eventId, Optional.ofNullable(runId), subject, tag);
    }

    public TrailRow forEvent(String eventId) {
        return new TrailRow(time, outcome, detail, agent, Optional.of(eventId), runId, subject, tag);
    }

    public TrailRow about(@Nullable String subject, @Nullable String tag) {
        return new TrailRow(
                time, outcome, detail, agent, eventId, runId, Optional.ofNullable(subject), Optional.ofNullable(tag));
    }

    @Override
    public String toString() {
        return time + " " + Text.name(outcome)
                + agent.map(slug -> " [" + slug + "]").orElse("") + ": " + detail;
    }
}
