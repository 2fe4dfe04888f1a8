package dev.watchpost.trigger;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.JsonLimits;
import dev.watchpost.internal.Spelling;
import dev.watchpost.internal.Text;
import java.time.Duration;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A {@link TriggerKind} under some settings. A tenant's triggers with the same kind and settings share one cursor, and
 * all get its events. Immutable, and equal by content.
 */
public final class Feed {
    private static final Pattern KIND = Pattern.compile("[A-Za-z][\\w.-]{0,99}");
    private static final Duration SHORTEST = Duration.ofSeconds(1);
    private static final Duration USUAL = Duration.ofSeconds(10);

    private final String kind;
    private final JsonNode settings;
    private final Duration every;
    private final String eventType;

    private Feed(String kind, JsonNode settings, Duration every) {
        this.kind = kind;
        this.settings = settings;
        this.every = every;
        this.eventType = kind + ":" + Text.sha256(Json.writeSorted(settings)).substring(0, 12);
    }

    static Feed of(String kind, JsonNode settings) {
        if (!KIND.matcher(kind).matches()) {
            throw new InvalidInputException(
                    "kind", Spelling.quote(kind) + " is not a name such as poll or order-queue");
        }
        if (!settings.isObject()) {
            throw new InvalidInputException("with", "must be an object");
        }
        return new Feed(kind, Json.parse(JsonLimits.write("with", Json.clean(settings))), USUAL);
    }

    Feed withEvery(Duration interval) {
        if (interval.compareTo(SHORTEST) < 0) {
            throw new InvalidInputException("every", "must be at least 1s");
        }
        return new Feed(kind, settings, interval);
    }

    /** The name of the kind. */
    public String kind() {
        return kind;
    }

    /** What the file has under {@code with}, as a new object. */
    public JsonNode settings() {
        return settings.deepCopy();
    }

    /** How often the kind is asked, unless it says when; ten seconds by default. Of triggers that share it, the shortest holds. */
    public Duration every() {
        return every;
    }

    /** The type of its events: the kind, and a hash of the settings. Its cursor is stored under this too. */
    public String eventType() {
        return eventType;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Feed that && eventType.equals(that.eventType) && every.equals(that.every);
    }

    @Override
    public int hashCode() {
        return Objects.hash(eventType, every);
    }

    @Override
    public String toString() {
        return eventType;
    }
}
