package dev.watchpost.routing;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a message goes, and why. Immutable, and equal by content. */
public final class Route {
    /** A case or branch that lost. Immutable, and equal by content. */
    public static final class PassedOver {
        private final String caseKey;
        private final @Nullable String branchKey;
        private final @Nullable RoutingPredicate failed;
        private final String reason;

        PassedOver(String caseKey, @Nullable String branchKey, @Nullable RoutingPredicate failed, String reason) {
            this.caseKey = caseKey;
            this.branchKey = branchKey;
            this.failed = failed;
            this.reason = reason;
        }

        /** The case that lost, or whose branch did. */
        public String caseKey() {
            return caseKey;
        }

        /** The branch that lost; empty if it is the case that did. */
        public Optional<String> branchKey() {
            return Optional.ofNullable(branchKey);
        }

        /** A predicate that did not hold; empty if the case is disabled or left to the model. */
        public Optional<RoutingPredicate> failed() {
            return Optional.ofNullable(failed);
        }

        /** Why it lost, in words. */
        public String reason() {
            return reason;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof PassedOver that && parts().equals(that.parts());
        }

        @Override
        public int hashCode() {
            return parts().hashCode();
        }

        @Override
        public String toString() {
            return "PassedOver" + parts();
        }

        private List<Object> parts() {
            return List.of(caseKey, branchKey(), failed(), reason);
        }
    }

    private final String caseKey;
    private final @Nullable String branchKey;
    private final String reason;
    private final List<PassedOver> passedOver;

    Route(String caseKey, @Nullable String branchKey, String reason, List<PassedOver> passedOver) {
        this.caseKey = caseKey;
        this.branchKey = branchKey;
        this.reason = reason;
        this.passedOver = List.copyOf(passedOver);
    }

    /** A route to a case, and to no branch of it, as a host's own {@link Router} would give. */
    public static Route to(String caseKey, String reason) {
        return new Route(caseKey, null, reason, List.of());
    }

    /** This route, into a branch of its case. */
    public Route withBranch(String branchKey) {
        return new Route(caseKey, branchKey, reason, passedOver);
    }

    /** The case that was chosen. */
    public String caseKey() {
        return caseKey;
    }

    /** The branch that was entered; empty if none of the case holds. */
    public Optional<String> branchKey() {
        return Optional.ofNullable(branchKey);
    }

    /** The rule that held, in words. */
    public String reason() {
        return reason;
    }

    /** The earlier cases, then the winner's earlier branches; empty unless {@link Router#explain} was asked. */
    public List<PassedOver> passedOver() {
        return passedOver;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Route that && parts().equals(that.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    @Override
    public String toString() {
        return "Route" + parts();
    }

    private List<Object> parts() {
        return List.of(caseKey, branchKey(), reason, passedOver);
    }
}
