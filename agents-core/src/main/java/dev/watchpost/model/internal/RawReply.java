package dev.watchpost.model.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.Usage;
import java.util.List;

/**
 * A reply as a client read it, before {@link ModelCalls} has judged it.
 *
 * @param finishReason in the server's words; empty if it gave none
 * @param providerData what the client needs to send the turn back
 * @param fingerprint the server's {@code system_fingerprint}; empty if it gave none
 */
public record RawReply(
        String text,
        List<ToolCall> calls,
        String finishReason,
        Usage usage,
        ObjectNode providerData,
        String fingerprint) {}
