package dev.watchpost.backtest.eval;

import dev.watchpost.error.InvalidInputException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An eval's scores. Immutable. Hosts read these; they do not implement them. */
public interface EvalReport {
    /** Each score of the whole set, from 0 to 1. One that applied to no case is left out. */
    Map<String, Double> scores();

    /** By case id, the scores that applied to the case. */
    Map<String, Map<String, Score>> cases();

    /** Why the scores may mislead, in words. */
    List<String> warnings();

    /** How many of the agents' runs called a model. */
    long modelRuns();

    /** How many replies the models gave, judges included. */
    long modelCalls();

    /** What those cost; empty if one of the models has no price. */
    Optional<BigDecimal> cost();

    /**
     * Writes the scores as the baseline for later evals of the same data set.
     *
     * @throws InvalidInputException if the spending cap cut the eval short, a case's run failed, or the file cannot be
     *     written
     */
    void saveBaseline(Path file);

    /**
     * In words, each score that has fallen below the baseline's or is gone, with some of the cases at fault.
     *
     * @param tolerance how far a score may fall, from 0 to 1; a live model needs some
     * @throws InvalidInputException if the file is no baseline, or is that of another data set
     */
    List<String> regressions(Path baseline, double tolerance);
}
