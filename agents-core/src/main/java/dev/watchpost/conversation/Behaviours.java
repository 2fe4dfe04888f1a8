package dev.watchpost.conversation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.error.ConflictException;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import java.util.List;

/**
 * One tenant's behaviour documents. Thread-safe. A method that takes an agent throws {@link NotFoundException} unless
 * the host declared a conversation for it. Hosts use this; they do not implement it.
 */
public interface Behaviours {
    /** The slugs of the agents that hold conversations, in order. */
    List<String> agents();

    /** The document in force. */
    BehaviourVersion get(String agent);

    /** An earlier document. To go back to it, save its JSON. */
    BehaviourVersion get(String agent, int version);

    /**
     * What a document would be if it were saved, to show its warnings or try its router first.
     *
     * @throws InvalidInputException with every problem, each at its JSON path
     */
    Behaviour check(String agent, JsonNode document);

    /**
     * Replaces the whole document at once. It applies from the next turn, on every node.
     *
     * @param expectedVersion the version that the edit was made on
     * @throws InvalidInputException as {@link #check} does
     * @throws ConflictException if somebody has saved since that version
     */
    BehaviourVersion save(String agent, JsonNode document, int expectedVersion, String author);
}
