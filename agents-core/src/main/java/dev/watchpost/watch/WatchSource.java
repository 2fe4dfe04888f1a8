package dev.watchpost.watch;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.tool.ToolSet;
import java.util.function.Predicate;

/** Runs watch queries on the host's data, and brings the tools with which a model queries the same data. Thread-safe. */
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
}
