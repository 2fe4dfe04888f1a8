package dev.watchpost.internal;

import java.util.ArrayList;
import java.util.List;

/** Divides work that is too large for one statement, transaction or call. */
public final class Batches {
    private Batches() {}

    /** Views of the list, in order. Only the last may be shorter than the size, and none is empty. */
    public static <T> List<List<T>> of(List<T> items, int size) {
        List<List<T>> batches = new ArrayList<>();
        for (int from = 0; from < items.size(); from += size) {
            batches.add(items.subList(from, Math.min(items.size(), from + size)));
        }
        return batches;
    }
}
