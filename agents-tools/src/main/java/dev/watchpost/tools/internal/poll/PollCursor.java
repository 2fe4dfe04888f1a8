package dev.watchpost.tools.internal.poll;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Set;

/** How far a {@link PollTrigger} has come. A pass reads all rows above the floor, over one question or several. */
final class PollCursor {
    /** Past this, a row is given again while it is above the floor, and dropped by its id. */
    private static final int MAX_SEEN = 3_000;

    /** Marks are kept about this many to one {@code late}, however often the view is read. */
    private static final int MARKS = 20;

    private final ObjectNode state;
    private final Set<String> seenBefore = new LinkedHashSet<>();
    private final Set<String> seenNow = new LinkedHashSet<>();

    private PollCursor(ObjectNode state) {
        this.state = state;
        state.path("seen").forEach(hash -> seenBefore.add(hash.asText()));
        state.at("/pass/seen").forEach(hash -> seenNow.add(hash.asText()));
    }

    static PollCursor empty() {
        return new PollCursor(Json.object());
    }

    static PollCursor parse(String text) {
        return new PollCursor((ObjectNode) Json.parse(text));
    }

    /** The stamp at and below which every row has been given; missing if there is none yet. */
    JsonNode floor() {
        return state.path("floor");
    }

    /** The stamp and key at which an unfinished pass stopped; missing otherwise. */
    JsonNode resumeAfter() {
        return state.at("/pass/after");
    }

    void startAbove(JsonNode stamp) {
        state.set("floor", stamp);
    }

    void beginOrResumePass(Instant now) {
        pass().putIfAbsent("began", state.numberNode(now.toEpochMilli()));
    }

    /** Notes a row of this pass, and says whether it is new. */
    boolean see(String hash) {
        if (seenNow.size() < MAX_SEEN) {
            seenNow.add(hash);
        }
        return !seenBefore.contains(hash);
    }

    void reach(JsonNode stamp) {
        pass().set("newest", stamp);
    }

    void pauseAfter(JsonNode stamp, JsonNode key) {
        pass().putArray("after").add(stamp).add(key);
    }

    /**
     * A mark is the newest stamp at some time. All rows up to it were committed {@code late} after that, so once a pass
     * that began later still has ended, the mark becomes the floor.
     */
    void endPass(Instant now, Duration late) {
        ArrayNode marks = state.withArrayProperty("marks");
        long settled = pass().path("began").asLong(now.toEpochMilli()) - late.toMillis();
        while (!marks.isEmpty() && marks.get(0).get("at").asLong() < settled) {
            state.set("floor", marks.remove(0).get("stamp"));
        }
        JsonNode newest = pass().path("newest");
        long lastMarked = marks.path(marks.size() - 1).path("at").asLong(Long.MIN_VALUE);
        if (!newest.isMissingNode() && lastMarked <= now.toEpochMilli() - late.toMillis() / MARKS) {
            marks.addObject().put("at", now.toEpochMilli()).set("stamp", newest);
        }
        state.remove("pass");
        state.set("seen", Json.tree(seenNow));
    }

    String write() {
        if (state.has("pass")) {
            pass().set("seen", Json.tree(seenNow));
        }
        return Json.write(state);
    }

    private ObjectNode pass() {
        return state.withObjectProperty("pass");
    }
}
