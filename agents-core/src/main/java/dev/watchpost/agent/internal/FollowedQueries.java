package dev.watchpost.agent.internal;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.Rearm;
import dev.watchpost.agent.WatchQuery;
import java.util.Set;
import java.util.stream.Collectors;

/** The watch queries for which it matters when a subject enters them and when it leaves. */
public final class FollowedQueries {
    private FollowedQueries() {}

    public static boolean includes(WatchQuery query) {
        return query.rearm().when() == Rearm.When.WHEN_CLEAR
                || !query.pendingFor().isZero();
    }

    /** Whether the query has neither {@code rearm} nor {@code for}. */
    public static boolean isOnceOnly(WatchQuery query) {
        return query.rearm().when() == Rearm.When.NEVER && query.pendingFor().isZero();
    }

    /** Their tags, as the ledger has them. */
    public static Set<String> tagsOf(AgentDefinition agent) {
        return agent.watch().stream()
                .filter(FollowedQueries::includes)
                .map(query -> new AgentTags(agent).stored(query.tag()))
                .collect(Collectors.toUnmodifiableSet());
    }
}
