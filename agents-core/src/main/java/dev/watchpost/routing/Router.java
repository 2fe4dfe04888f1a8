package dev.watchpost.routing;

/**
 * Decides which case and branch a message belongs to. Get one from {@link RoutingConfig#compile()}, or give your own
 * to {@code ConversationHost.Builder.router}. Implementations are thread-safe.
 */
@FunctionalInterface
public interface Router {
    /**
     * The first enabled case whose rule holds, else the fallback, and that case's first branch that holds. Each of the
     * message's look-ups is called at most once, and only when the rest of a rule has held; what they throw is passed on.
     */
    Route route(InboundMessage message);

    /** The same route by the same look-ups, with why each earlier case and branch lost. Slower than {@link #route}. */
    default Route explain(InboundMessage message) {
        return route(message);
    }
}
