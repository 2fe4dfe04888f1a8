package dev.watchpost.routing;

import java.util.List;
import java.util.stream.Collectors;

/**
 * One test of a message. The predicates of a rule must all hold. {@code toString()} says the test in words. Immutable.
 * Later releases may add kinds.
 */
public sealed interface RoutingPredicate {
    /** The message came by this channel. */
    record ChannelIs(String channel) implements RoutingPredicate {
        @Override
        public String toString() {
            return "the channel is " + channel;
        }
    }

    /** The sender is in the host's directory. Never holds on a channel that cannot identify staff. */
    record SenderIsStaff() implements RoutingPredicate {
        @Override
        public String toString() {
            return "the sender is staff";
        }
    }

    /** The text contains any of the keywords, whatever their letter case. A keyword is never a pattern. */
    record TextMatches(List<String> keywords) implements RoutingPredicate {
        /** Copies the keywords. */
        public TextMatches {
            keywords = List.copyOf(keywords);
        }

        @Override
        public String toString() {
            return keywords.stream().collect(Collectors.joining("\" or \"", "the text contains \"", "\""));
        }
    }

    /** The host has collected this fact about the contact. */
    record SlotPresent(String slot) implements RoutingPredicate {
        @Override
        public String toString() {
            return "the slot " + slot + " is present";
        }
    }
}
