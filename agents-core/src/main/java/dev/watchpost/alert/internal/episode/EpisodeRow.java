package dev.watchpost.alert.internal.episode;

import dev.watchpost.internal.ShadowNames;
import dev.watchpost.ledger.TagKey;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailRow;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Where one subject stands with one tag: its open episode, if it has one, and when the tag was last re-armed. It is read,
 * changed and saved within one transaction, under the subject's lock.
 */
public final class EpisodeRow {
    /** Its tag is spelled as the ledger has it. */
    public final TagKey key;

    /** Names the row in a task. */
    public final String id;

    /** How many episodes have begun. */
    public int number;

    /** When the subject was first seen in the query; null between episodes. */
    public @Nullable Instant since;

    /** Whether it has matched for long enough to be alerted on. */
    public boolean firing;

    /** When it was first seen out of the query, if it has been ever since. */
    public @Nullable Instant leftAt;

    /** When it must be looked at again, whether or not anything wakes the agent. */
    public @Nullable Instant lookAt;

    /** A claim on the tag from before this has lapsed, even if the ledger still shows it. */
    public @Nullable Instant rearmedAt;

    /** A scan that began before this may have seen older data than the row rests on. */
    public Instant changedAt = Instant.EPOCH;

    public EpisodeRow(TagKey key, String id) {
        this.key = key;
        this.id = id;
    }

    public boolean isOpen() {
        return since != null;
    }

    public void open(Instant at) {
        number++;
        since = at;
    }

    public void close() {
        since = null;
        firing = false;
        leftAt = null;
        lookAt = null;
    }

    /** The tag as an alert shows it. */
    public String tag() {
        return ShadowNames.plain(key.tag());
    }

    public String agent() {
        return tag().split("/", 2)[0];
    }

    public TrailRow trailEntry(Instant now, TrailEntry.Outcome outcome, String detail, @Nullable String runId) {
        return TrailRow.of(now, outcome, detail).by(agent(), runId).about(key.subject(), tag());
    }
}
