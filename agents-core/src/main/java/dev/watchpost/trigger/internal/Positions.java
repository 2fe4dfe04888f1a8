package dev.watchpost.trigger.internal;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A growing set of triggers' positions. It may hold one twice until it is sorted. */
final class Positions {
    private static final int[] NONE = {};

    private int[] values = NONE;
    private int size;

    int size() {
        return size;
    }

    int get(int index) {
        return values[index];
    }

    void add(int position) {
        makeRoom(1);
        values[size++] = position;
    }

    void addAll(@Nullable Positions others) {
        if (others != null && others.size > 0) {
            makeRoom(others.size);
            System.arraycopy(others.values, 0, values, size, others.size);
            size += others.size;
        }
    }

    void sortDistinct() {
        Arrays.sort(values, 0, size);
        int distinct = 0;
        for (int i = 0; i < size; i++) {
            if (distinct == 0 || values[i] != values[distinct - 1]) {
                values[distinct++] = values[i];
            }
        }
        size = distinct;
    }

    /** Drops repeats before growing, so that a payload that repeats a value many times takes no more memory. */
    private void makeRoom(int more) {
        if (size + more > values.length) {
            sortDistinct();
            values = Arrays.copyOf(values, Math.max(8, 2 * (size + more)));
        }
    }
}
