package dev.watchpost.routing;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One case of a {@link RoutingConfig}. Immutable, and equal by content. */
public final class RoutingCase {
    /** Who made a case, and how a message gets into it. */
    public enum Kind {
        /** An operator's case, entered by its rule. */
        CUSTOM,
        /** The host's case, entered by its rule. It can be disabled but not deleted. */
        BUILT_IN,
        /** The host's case that is never routed to: a prompt section lets the model recognise it. */
        MODEL_DETECTED,
        /** The host's last case, which takes what no other does. */
        FALLBACK
    }

    /** A refinement of a case. The first branch whose predicates all hold is entered. Immutable, and equal by content. */
    public static final class Branch {
        private final String key;
        private final String label;
        private final List<RoutingPredicate> entersWhen;

        Branch(String key, String label, List<RoutingPredicate> entersWhen) {
            this.key = key;
            this.label = label;
            this.entersWhen = List.copyOf(entersWhen);
        }

        /** Unique within its case. */
        public String key() {
            return key;
        }

        /** What people call it. */
        public String label() {
            return label;
        }

        /** What must all hold. */
        public List<RoutingPredicate> entersWhen() {
            return entersWhen;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Branch that && parts().equals(that.parts());
        }

        @Override
        public int hashCode() {
            return parts().hashCode();
        }

        @Override
        public String toString() {
            return "Branch" + parts();
        }

        private List<Object> parts() {
            return List.of(key, label, entersWhen);
        }
    }

    private final String key;
    private final String label;
    private final Kind kind;
    private final boolean enabled;
    private final List<RoutingPredicate> predicates;
    private final List<Branch> branches;

    RoutingCase(
            String key,
            String label,
            Kind kind,
            boolean enabled,
            List<RoutingPredicate> predicates,
            List<Branch> branches) {
        this.key = key;
        this.label = label;
        this.kind = kind;
        this.enabled = enabled;
        this.predicates = List.copyOf(predicates);
        this.branches = List.copyOf(branches);
    }

    /** Unique within the document. */
    public String key() {
        return key;
    }

    /** What people call it. */
    public String label() {
        return label;
    }

    /** Who made it, and how a message gets into it. */
    public Kind kind() {
        return kind;
    }

    /** Whether it is switched on. */
    public boolean enabled() {
        return enabled;
    }

    /** Its rule: what must all hold. */
    public List<RoutingPredicate> predicates() {
        return predicates;
    }

    /** Its branches, in the order that they are tried. */
    public List<Branch> branches() {
        return branches;
    }

    /** Whether the router can choose this case. */
    public boolean routable() {
        return enabled && kind != Kind.MODEL_DETECTED;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RoutingCase that && parts().equals(that.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    @Override
    public String toString() {
        return "RoutingCase" + parts();
    }

    private List<Object> parts() {
        return List.of(key, label, kind, enabled, predicates, branches);
    }
}
