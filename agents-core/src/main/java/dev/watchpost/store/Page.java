package dev.watchpost.store;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One page of a list. It holds fewer items than its limit if they would take about a quarter of the heap, so only
 * {@code next} says whether it is the last.
 *
 * @param next the cursor for {@link Query#after}; null on the last page
 */
public record Page<T>(List<T> items, @Nullable String next) {
    /** Copies the items. */
    public Page {
        items = List.copyOf(items);
    }

    /** The same page with each item converted. */
    public <R> Page<R> map(Function<? super T, R> convert) {
        return new Page<>(items.stream().map(convert).toList(), next);
    }
}
