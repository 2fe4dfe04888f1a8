package dev.watchpost.conversation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.tool.ToolContext;

/** Carries out the comment lane's verdicts on the host's social channels. Implementations are thread-safe. */
@FunctionalInterface
public interface ModerationHandler {
    /**
     * Called once for a comment, and again after a crash. An exception fails the run.
     *
     * @param comment the payload of the event that woke the lane
     */
    void handle(Moderation verdict, JsonNode comment, ToolContext run);
}
