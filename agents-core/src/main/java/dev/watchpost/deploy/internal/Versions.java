package dev.watchpost.deploy.internal;

import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.StoredDefinition;
import java.util.List;
import java.util.stream.IntStream;

/** A definition's stored versions, newest first, read for who set what. */
record Versions(List<Version> newestFirst) {
    record Version(Outline outline, boolean byOperator) {}

    static Versions of(List<StoredDefinition> stored) {
        return new Versions(stored.stream()
                .map(each -> new Version(
                        Outline.of(each.kind(), each.body()), !each.author().equals(Catalog.DEPLOY)))
                .toList());
    }

    Outline latest() {
        return newestFirst.get(0).outline();
    }

    /**
     * The most live that a deploy may make a field: where an operator last put it, even if files have agreed or gone
     * lower since. It is never below the latest version, which deploys of format 1 may have raised long ago.
     */
    int ceiling(Brake brake) {
        return changes(brake)
                .filter(i -> newestFirst.get(i).byOperator())
                .map(i -> Math.max(brake.liveness(newestFirst.get(i).outline()), brake.liveness(latest())))
                .findFirst()
                .orElse(Integer.MAX_VALUE);
    }

    /** The latest version without the pause that a deploy gave it, unless an operator has set that field since. */
    Outline unpaused() {
        Brake brake = Brake.main(latest().kind());
        int paused = changes(brake).findFirst().orElseThrow();
        return newestFirst.get(paused).byOperator() || paused + 1 == newestFirst.size()
                ? latest()
                : latest().with(
                                brake.path(),
                                newestFirst.get(paused + 1).outline().at(brake.path()));
    }

    /** The positions of the versions that changed the field, the first version among them. */
    private IntStream changes(Brake brake) {
        return IntStream.range(0, newestFirst.size())
                .filter(i -> i + 1 == newestFirst.size()
                        || brake.liveness(newestFirst.get(i).outline())
                                != brake.liveness(newestFirst.get(i + 1).outline()));
    }
}
