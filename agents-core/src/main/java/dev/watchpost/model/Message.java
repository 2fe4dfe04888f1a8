package dev.watchpost.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One turn of a conversation with a model. Immutable. Later releases may add kinds. */
public sealed interface Message {
    /** What a person, or the runtime on their behalf, says. */
    record User(String text) implements Message {}

    /**
     * What the model said.
     *
     * @param providerData whatever the client needs to send this turn back untouched, such as thinking blocks and their
     *     signatures. The runtime stores it without reading it; a client ignores data that another client wrote.
     */
    record Assistant(
            String text, List<ToolCall> toolCalls, @Nullable JsonNode providerData) implements Message {
        /** Copies the calls. */
        public Assistant {
            toolCalls = List.copyOf(toolCalls);
        }
    }

    /** One answer for each call of the assistant's turn before it, in the same order. */
    record ToolAnswers(List<ToolAnswer> answers) implements Message {
        /** Copies the answers. */
        public ToolAnswers {
            answers = List.copyOf(answers);
        }
    }
}
