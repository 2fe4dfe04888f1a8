package dev.watchpost.backtest.eval;

import dev.watchpost.error.InvalidInputException;
import java.util.List;

/**
 * A scorer's verdict on one case. A set's score is the mean of its cases', by weight.
 *
 * @param value from 0 to 1, where 1 is best
 * @param weight how many things were judged; 0 if the scorer does not apply to the case
 * @param note what was wrong; may be empty
 */
public record Score(double value, int weight, String note) {
    /** The scorer does not apply to the case. */
    public static final Score NONE = new Score(1, 0, "");

    /** Refuses a value outside 0 to 1, and a negative weight. */
    public Score {
        if (!(value >= 0 && value <= 1) || weight < 0) {
            throw new InvalidInputException("score", "needs a value from 0 to 1, and a weight of 0 or more");
        }
    }

    /** 1 if there are no faults, and otherwise 0. */
    public static Score of(List<String> faults) {
        return new Score(faults.isEmpty() ? 1 : 0, 1, String.join("; ", faults));
    }
}
