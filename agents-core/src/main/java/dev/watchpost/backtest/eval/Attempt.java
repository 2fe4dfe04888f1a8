package dev.watchpost.backtest.eval;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.backtest.BacktestReport;
import dev.watchpost.run.Run;
import java.util.List;

/** What an agent made of one case. Scorers read these; hosts do not implement them. */
public interface Attempt {
    /** The case, as its line of the data set. */
    JsonNode given();

    /** The run, which has ended. */
    Run run();

    /** The alerts that it would have posted, in order. */
    List<BacktestReport.Entry> alerts();

    /**
     * What it wrote for people besides alerts: each digest, and the longest argument of each call that would have
     * reached the outside, such as an email's body. For an agent with no tool for any of that, its final answer.
     */
    List<String> texts();
}
