package dev.watchpost.run.internal.scan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a run's watch queries found.
 *
 * @param leftOut how many rows were left out for each reason
 * @param silencedUntil when the first of the silences that covered a row ends
 */
public record Findings(
        List<Finding> rows,
        Map<LeftOut, Integer> leftOut,
        @Nullable Instant silencedUntil) {
    /** Why a row is not among the findings. The names are stored. */
    public enum LeftOut {
        /** The run can take no more. */
        WAITING(""),
        /** The agent's hour can take no more. */
        HELD(""),
        TAGGED(""),
        DECLINED(""),
        UNDER_REVIEW("waiting for approval"),
        PENDING("yet to match for long enough"),
        SILENCED("silenced"),
        NO_CANDIDATE("with no similar ticket"),
        /** Other work has paid for it, and will be tried again. */
        OWED("owed already"),
        /** Another run is putting it to the model. */
        BUSY("with another run"),
        PARKED("parked"),
        /** This run is a retry, and first finishes the rows that it has paid for. */
        DEFERRED("left for the next run");

        private final String words;

        LeftOut(String words) {
            this.words = words;
        }
    }

    public static final Findings NONE = new Findings(List.of(), Map.of(), null);

    public int count(LeftOut why) {
        return leftOut.getOrDefault(why, 0);
    }

    public int waiting() {
        return count(LeftOut.WAITING);
    }

    /** Says how many rows the hourly limit has held back; empty if none. */
    public Optional<String> held() {
        int held = count(LeftOut.HELD);
        return held == 0 ? Optional.empty() : Optional.of(held + (held == 1 ? " row waits" : " rows wait"));
    }

    public JsonNode toJson() {
        ObjectNode json = Json.object();
        Arrays.stream(LeftOut.values()).forEach(why -> json.put(Text.name(why), count(why)));
        if (silencedUntil != null) {
            json.put("silenced_until", silencedUntil.toString());
        }
        json.putArray("rows").addAll(rows.stream().map(Finding::toJson).toList());
        return json;
    }

    public static Findings fromJson(JsonNode json) {
        return new Findings(
                json.path("rows").valueStream().map(Finding::fromJson).toList(),
                Arrays.stream(LeftOut.values())
                        .collect(Collectors.toMap(
                                why -> why, why -> json.path(Text.name(why)).asInt())),
                json.has("silenced_until")
                        ? Instant.parse(json.path("silenced_until").asText())
                        : null);
    }

    public boolean isEmpty() {
        return rows.isEmpty() && waiting() == 0;
    }

    public String whyEmpty() {
        if (leftOut.values().stream().allMatch(count -> count == 0)) {
            return "the watch queries returned no rows";
        }
        return "of the rows that the watch queries returned, " + count(LeftOut.TAGGED) + " had been tagged and "
                + count(LeftOut.DECLINED) + " declined"
                + Arrays.stream(LeftOut.values())
                        .filter(why -> count(why) > 0 && !why.words.isEmpty())
                        .map(why -> "; " + count(why) + " " + why.words)
                        .collect(Collectors.joining());
    }
}
