package dev.watchpost.deploy.internal;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * The file that a tenant was last given under a slug. It outlasts a deletion, and is what an operator's edits are told
 * from.
 *
 * @param renamedTo the slug that took over; empty unless the state says so
 */
public record Import(String kind, String slug, JsonNode body, State state, String renamedTo) {
    /** The names are stored. */
    public enum State {
        PRESENT,
        GONE,
        /** Gone, and a deploy paused it for that. */
        PAUSED,
        RENAMED
    }

    static Import of(Release.File file) {
        return new Import(file.kind(), file.slug(), file.body(), State.PRESENT, "");
    }

    Import in(State next) {
        return new Import(kind, slug, body, next, "");
    }
}
