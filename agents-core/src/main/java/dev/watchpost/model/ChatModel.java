package dev.watchpost.model;

/**
 * One attempt at one model call. The runtime does the retrying, so an implementation must not. Implementations are
 * thread-safe; the testkit's {@code ChatModelContract} checks one.
 */
@FunctionalInterface
public interface ChatModel {
    /**
     * Sends the request and waits for the whole reply, for no longer than {@link ChatRequest#timeout()}.
     *
     * @throws ModelException if there is no reply; it says whether trying again can help
     */
    ChatReply chat(ChatRequest request);

    /** The model's name, by which its price is looked up and its calls are recorded. */
    default String name() {
        return "unnamed";
    }

    /** Who serves the model, as OpenTelemetry spells it: {@code anthropic}, {@code openai}. */
    default String provider() {
        return "unknown";
    }
}
