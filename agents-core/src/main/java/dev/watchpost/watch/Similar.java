package dev.watchpost.watch;

import dev.watchpost.error.InvalidInputException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which tickets a row's text is compared with, and how many of the closest it keeps. Immutable, and equal by content. */
public final class Similar {
    private static final int DEFAULT_TOP = 5;
    private static final int MAX_TOP = 50;

    private final String among;
    private final int top;
    private final double min;

    private Similar(String among, int top, double min) {
        this.among = among;
        this.top = top;
        this.min = min;
    }

    /**
     * Keeps the five closest of a query's rows, however low they score.
     *
     * @param sql one SELECT with columns named {@code subject} and {@code text}, in which {@code :subject} is the
     *     subject of the row that they are compared with
     */
    public static Similar among(String sql) {
        if (sql.isBlank()) {
            throw new InvalidInputException("among", "must not be blank");
        }
        return new Similar(sql.strip(), DEFAULT_TOP, 0);
    }

    /** The query for the candidates. */
    public String among() {
        return among;
    }

    /** This search, keeping so many candidates: from 1 to 50. */
    public Similar withTop(int top) {
        if (top < 1 || top > MAX_TOP) {
            throw new InvalidInputException("top", "must be from 1 to " + MAX_TOP);
        }
        return new Similar(among, top, min);
    }

    /** This search, keeping only candidates with at least this score: from 0 to 1. */
    public Similar withMin(double min) {
        if (!(min >= 0 && min <= 1)) {
            throw new InvalidInputException("min", "must be from 0 to 1");
        }
        return new Similar(among, top, min);
    }

    /** The most candidates that are kept. */
    public int top() {
        return top;
    }

    /** The lowest score that is kept. */
    public double min() {
        return min;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Similar that && parts().equals(that.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    @Override
    public String toString() {
        return "Similar" + parts();
    }

    private List<Object> parts() {
        return List.of(among, top, min);
    }
}
