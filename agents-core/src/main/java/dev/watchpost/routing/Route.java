package dev.watchpost.routing;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a message goes, and why.
 *
 * @param branchKey null if no branch of the case holds
 * @param reason the rule that held, in words
 * @param passedOver the earlier cases, then the winner's earlier branches; empty unless {@link Router#explain} was asked
 */
public record Route(String caseKey, @Nullable String branchKey, String reason, List<PassedOver> passedOver) {
    /** Copies the list. */
    public Route {
        passedOver = List.copyOf(passedOver);
    }

    /**
     * A case or branch that lost.
     *
     * @param branchKey null if it is the case that lost
     * @param failed a predicate that did not hold; null if the case is disabled or left to the model
     */
    public record PassedOver(
            String caseKey,
            @Nullable String branchKey,
            @Nullable RoutingPredicate failed,
            String reason) {}
}
