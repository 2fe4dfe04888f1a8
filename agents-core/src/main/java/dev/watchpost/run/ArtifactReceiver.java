package dev.watchpost.run;

import java.util.Optional;

/** The host's code as a destination. The outbox calls it, outside any transaction. Implementations are thread-safe. */
@FunctionalInterface
public interface ArtifactReceiver {
    /**
     * Takes an artifact, within the notifier's timeout. After an exception or a crash it is not called for that artifact
     * again until {@link #hasReceived} or an operator says that it did not arrive.
     */
    void receive(Artifact artifact);

    /** Whether a call that was cut off or threw took effect. By default it cannot tell, and an operator decides. */
    default Optional<Boolean> hasReceived(Artifact artifact) {
        return Optional.empty();
    }
}
