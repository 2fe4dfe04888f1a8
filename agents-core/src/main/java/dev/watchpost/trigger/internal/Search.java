package dev.watchpost.trigger.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tries the candidates that come up for one payload, and keeps the positions of those that hold. Used once. */
final class Search {
    private static final int[] NONE = {};

    private final JsonNode payload;
    private int[] matches = NONE;
    private int size;
    private @Nullable BitSet tried;

    Search(JsonNode payload) {
        this.payload = payload;
    }

    /** An array can bring one candidate up for each of its elements. From now on none is tried twice. */
    void expectRepeats() {
        if (tried == null) {
            tried = new BitSet();
        }
    }

    void offerAll(Candidate[] candidates) {
        for (Candidate candidate : candidates) {
            offer(candidate);
        }
    }

    void offer(Candidate candidate) {
        if (tried != null) {
            if (tried.get(candidate.position())) {
                return;
            }
            tried.set(candidate.position());
        }
        if (candidate.holds(payload)) {
            if (size == matches.length) {
                matches = Arrays.copyOf(matches, 2 * size + 4);
            }
            matches[size++] = candidate.position();
        }
    }

    /** The items that matched, in order. One that came up by two of its anchors is listed once. */
    <T> List<T> matchesAmong(List<T> items) {
        if (size <= 1) {
            return size == 0 ? List.of() : List.of(items.get(matches[0]));
        }
        Arrays.sort(matches, 0, size);
        List<T> found = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            if (i == 0 || matches[i] != matches[i - 1]) {
                found.add(items.get(matches[i]));
            }
        }
        return found;
    }
}
