package dev.watchpost.trigger.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** A condition as the index holds it: its trigger's position, and the clauses that its anchor leaves unproven. */
final class Candidate {
    private final int position;
    private final Clause[] unproven;

    Candidate(int position, List<Clause> unproven) {
        this.position = position;
        this.unproven = unproven.toArray(Clause[]::new);
    }

    int position() {
        return position;
    }

    boolean holds(JsonNode payload) {
        for (Clause clause : unproven) {
            if (!clause.holds(payload)) {
                return false;
            }
        }
        return true;
    }
}
