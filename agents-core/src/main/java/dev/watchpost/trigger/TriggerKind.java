package dev.watchpost.trigger;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.error.InvalidInputException;

/**
 * A host's own kind of trigger, such as a queue's consumer. The runtime asks it for events, and commits them together
 * with its cursor: the text by which it remembers how far it has come. Register it with {@code RuntimeBuilder.trigger}.
 *
 * <p>Each {@link Feed} of each tenant is asked on one node at a time. An answer may be thrown away, as at a crash, and
 * the same cursor asked again, so keep no position elsewhere and acknowledge only what a request's cursor covers.
 * Implementations are thread-safe, and return within 30 seconds: they do not wait for something to happen.
 */
@FunctionalInterface
public interface TriggerKind {
    /** What has happened since the request's cursor. If this throws, the same cursor is asked again after a pause. */
    TriggerResult ask(TriggerRequest request) throws Exception;

    /**
     * Checks a trigger's settings, when the runtime is built and before a definition is saved. By default any will do.
     *
     * @throws InvalidInputException with what is wrong
     */
    default void check(JsonNode settings) {}
}
