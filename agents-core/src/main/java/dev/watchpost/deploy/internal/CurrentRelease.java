package dev.watchpost.deploy.internal;

import java.util.Optional;

/**
 * The release that the store has, and what decides whether another may replace it.
 *
 * @param start of the node that deployed it; see {@link dev.watchpost.run.internal.queue.NodeTable#started}
 * @param highest the highest number that was ever deployed, which is above the release's own after a rollback
 */
public record CurrentRelease(Release release, long start, long highest) {
    /** Why a node's release may not replace this one. Numbers decide, and between equal ones the later start does. */
    Optional<String> objectionTo(Release offered, long startOfNode) {
        if (offered.number() > highest) {
            return Optional.empty();
        }
        if (offered.number() < release.number()) {
            return Optional.of("the store has " + release.name() + ", and this node has " + offered.name());
        }
        if (offered.number() > release.number()) {
            return Optional.of("the store was rolled back from release " + highest + " to " + release.name()
                    + ", and this node has " + offered.name());
        }
        return startOfNode >= start || offered.isSameAs(release)
                ? Optional.empty()
                : Optional.of("a node that started later has deployed other files");
    }
}
