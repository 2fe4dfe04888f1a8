package dev.watchpost.jdbc.internal.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The first rows of an answer: at least one, and no more than fit in a quarter of the heap. A caller may count on a full
 * page, so the bound is no fixed size: it cuts only a page that would put the process in danger.
 */
final class Part<T> {
    private static final long MAX_HEAP_BYTES = Runtime.getRuntime().maxMemory() / 4;

    /** A char is held in a tree, and twice more while it is written into a response. */
    private static final int ASCII_BYTES = 4;

    private final int limit;
    private final List<String> largeColumns;
    private final Function<Row, T> mapper;
    private final List<T> items = new ArrayList<>();
    private long heapBytes;

    Part(int limit, List<String> largeColumns, Function<Row, T> mapper) {
        this.limit = limit;
        this.largeColumns = largeColumns;
        this.mapper = mapper;
    }

    /** More text than this cannot fit, however plain it is. */
    static long maxTextBytes() {
        return MAX_HEAP_BYTES / ASCII_BYTES;
    }

    /** Says whether it took the row. Once it has left one out, it takes no other. */
    boolean offer(Row row) {
        if (items.size() == limit || heapBytes > MAX_HEAP_BYTES) {
            return false;
        }
        for (String column : largeColumns) {
            heapBytes += row.optionalText(column)
                    .orElse("")
                    .chars()
                    .mapToLong(Part::heapBytes)
                    .sum();
        }
        boolean fits = items.isEmpty() || heapBytes <= MAX_HEAP_BYTES;
        if (fits) {
            items.add(mapper.apply(row));
        }
        return fits;
    }

    List<T> items() {
        return items;
    }

    /** About what a char of JSON takes once it is parsed. Each object and value is a node, which dwarfs its text. */
    private static long heapBytes(int json) {
        return switch (json) {
            case '{' -> 200;
            case '[', ',' -> 80;
            default -> json < 0x80 ? ASCII_BYTES : 3 * ASCII_BYTES;
        };
    }
}
