package dev.watchpost.routing;

import java.util.List;

/** One case of a {@link RoutingConfig}. */
public record RoutingCase(
        String key,
        String label,
        Kind kind,
        boolean enabled,
        List<RoutingPredicate> predicates,
        List<Branch> branches) {
    /** Copies the lists. */
    public RoutingCase {
        predicates = List.copyOf(predicates);
        branches = List.copyOf(branches);
    }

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

    /** A refinement of a case. The first branch whose predicates all hold is entered. */
    public record Branch(String key, String label, List<RoutingPredicate> entersWhen) {
        /** Copies the predicates. */
        public Branch {
            entersWhen = List.copyOf(entersWhen);
        }
    }

    /** Whether the router can choose this case. */
    public boolean routable() {
        return enabled && kind != Kind.MODEL_DETECTED;
    }
}
