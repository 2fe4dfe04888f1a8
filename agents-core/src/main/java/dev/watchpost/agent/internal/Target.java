package dev.watchpost.agent.internal;

import dev.watchpost.spend.Budget;
import dev.watchpost.trigger.Trigger;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One version of something that triggers wake and that has runs. Slugs are unique across all kinds of target. */
public interface Target {
    String kind();

    String slug();

    int version();

    List<Trigger> triggers();

    /** Whether the definition itself says that it is paused. */
    boolean isDormant();

    /** Whether what it would send is only recorded. */
    default boolean isInShadow() {
        return false;
    }

    /** Where notices about it go when there is no operators' channel. */
    Optional<String> channel();

    int concurrentRuns();

    default Budget budget() {
        return Budget.none();
    }

    /** Whether this agent does some of its work. */
    default boolean employs(String agent) {
        return false;
    }

    /** The tags, as the ledger has them, for which it matters when a subject enters a watch query and leaves it. */
    default Set<String> followedTags() {
        return Set.of();
    }
}
