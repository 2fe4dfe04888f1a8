package dev.watchpost.watch;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.tool.ToolSet;
import dev.watchpost.trigger.TriggerKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * Runs watch queries on the host's data, and brings the tools with which a model queries the same data. One that wraps
 * another should pass on the default methods too, or it loses what they add. Thread-safe.
 */
public interface WatchSource extends ToolSet {
    /**
     * Checks a watch query without running it.
     *
     * @throws InvalidInputException if it would be refused
     */
    void check(String sql);

    /**
     * Runs a watch query, handing over each row in order until the rows end or the receiver answers false.
     *
     * @throws WatchpostException if it is refused or fails, with a message fit to store as a run's reason
     */
    void stream(WatchRequest request, Predicate<ObjectNode> receiver);

    /**
     * Runs one tenant's requests for the same query one after another, where that is cheaper than {@link #stream} for
     * each. It may stop after any of them, and should once it has taken a fraction of a second. The runtime uses this to
     * end the runs that would find nothing, and runs the query again for the others. By default it runs none.
     *
     * @param receiver gets each request's rows until it answers false
     * @return how many of the requests it has run
     * @throws WatchpostException as {@link #stream} does
     */
    default int streamEach(List<WatchRequest> requests, BiPredicate<WatchRequest, ObjectNode> receiver) {
        return 0;
    }

    /**
     * The names of a watch query's columns. By default they are read off its first row, and are none if it has no rows.
     *
     * @throws WatchpostException as {@link #stream} does
     */
    default List<String> columns(WatchRequest request) {
        List<String> names = new ArrayList<>();
        stream(request, row -> {
            row.fieldNames().forEachRemaining(names::add);
            return false;
        });
        return names;
    }

    /**
     * Checks a search for similar tickets without running it. By default every one is refused: {@code SimilarTickets},
     * in {@code agents-similar}, wraps a source in one that can rank.
     *
     * @throws InvalidInputException if it would be refused
     */
    default void checkSimilar(Similar search) {
        throw cannotRank();
    }

    /**
     * Ranks a search's candidates by how like a text they are.
     *
     * @param origin what the text came from: its tenant, time and subject are those of the search's query
     * @return the best first, each with {@code subject}, {@code score} and its other columns
     * @throws RowNotRankedException if the query returns more than may be ranked, or what cannot be read
     * @throws WatchpostException if the query or the ranking fails, which never gives an empty list instead
     */
    default List<ObjectNode> findSimilar(Similar search, String text, WatchRequest origin) {
        throw cannotRank();
    }

    private static InvalidInputException cannotRank() {
        return new InvalidInputException(
                "",
                "'similar' needs the module agents-similar; give the builder data(SimilarTickets.over(data).build())");
    }

    /** The kinds of trigger that follow this data, by name; by default, none. */
    default Map<String, TriggerKind> triggerKinds() {
        return Map.of();
    }

    /**
     * The source that a watch query's {@code data} names. The runtime's own answers this; one that stands in for all the
     * host's data, as in a backtest, may too.
     *
     * @throws InvalidInputException if there is none
     */
    default WatchSource named(String name) {
        throw new InvalidInputException(
                "", "there is no data named '" + name + "'; give the builder some with data(name, source)");
    }
}
