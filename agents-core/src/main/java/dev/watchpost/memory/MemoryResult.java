package dev.watchpost.memory;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What became of a change to memory. Immutable, and equal by content. */
public final class MemoryResult {

    private final boolean applied;
    private final String detail;
    private final @Nullable String evicted;
    private final @Nullable String suggestedEviction;

    MemoryResult(boolean applied, String detail, @Nullable String evicted, @Nullable String suggestedEviction) {
        this.applied = applied;
        this.detail = detail;
        this.evicted = evicted;
        this.suggestedEviction = suggestedEviction;
    }

    /** False if it was refused, and nothing changed. */
    public boolean applied() {
        return applied;
    }

    /** What was done or why not, in words fit for a model or an operator. */
    public String detail() {
        return detail;
    }

    /** The path of the note that was dropped to make room. */
    public Optional<String> evicted() {
        return Optional.ofNullable(evicted);
    }

    /** The path of a core entry to delete or shorten, when the core has no room. */
    public Optional<String> suggestedEviction() {
        return Optional.ofNullable(suggestedEviction);
    }

    /** As a {@link MemoryChange#outcome()}. Stores keep this text, so its keys must stay. */
    String toOutcome() {
        return Json.write(Json.object()
                .put("applied", applied)
                .put("detail", detail)
                .put("evicted", evicted)
                .put("suggestedEviction", suggestedEviction));
    }

    static MemoryResult fromOutcome(String outcome) {
        JsonNode json = Json.parse(outcome);
        return new MemoryResult(
                json.path("applied").asBoolean(),
                json.path("detail").asText(),
                json.path("evicted").textValue(),
                json.path("suggestedEviction").textValue());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MemoryResult that && parts().equals(that.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    @Override
    public String toString() {
        return "MemoryResult" + parts();
    }

    private List<Object> parts() {
        return List.of(applied, detail, evicted(), suggestedEviction());
    }
}
