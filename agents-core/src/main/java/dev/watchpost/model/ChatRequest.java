package dev.watchpost.model;

import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/** What a model is asked. Immutable. */
public final class ChatRequest {
    private final List<PromptSection> system;
    private final List<Message> messages;
    private final List<ToolSpec> tools;
    private final int maxOutputTokens;
    private final Duration timeout;

    private ChatRequest(Builder builder) {
        this.system = builder.system;
        this.messages = builder.messages;
        this.tools = builder.tools;
        this.maxOutputTokens = builder.maxOutputTokens;
        this.timeout = builder.timeout;
    }

    /** Starts a request with no prompt and no tools. */
    public static Builder builder() {
        return new Builder();
    }

    /** Starts a request that differs from this one. */
    public Builder toBuilder() {
        return builder()
                .system(system)
                .messages(messages)
                .tools(tools)
                .maxOutputTokens(maxOutputTokens)
                .timeout(timeout);
    }

    /** The system prompt's sections, the stable ones first. */
    public List<PromptSection> system() {
        return system;
    }

    /** The system prompt as one text, with a blank line between sections. */
    public String systemText() {
        return system.stream().map(PromptSection::text).collect(Collectors.joining("\n\n"));
    }

    /** The conversation so far, oldest first. */
    public List<Message> messages() {
        return messages;
    }

    /** The tools that the model may call. */
    public List<ToolSpec> tools() {
        return tools;
    }

    /** The most tokens that the reply may have, reasoning included. */
    public int maxOutputTokens() {
        return maxOutputTokens;
    }

    /** How long the attempt may take. */
    public Duration timeout() {
        return timeout;
    }

    /** Builds a {@link ChatRequest}. Not thread-safe. */
    public static final class Builder {
        private List<PromptSection> system = List.of();
        private List<Message> messages = List.of();
        private List<ToolSpec> tools = List.of();
        private int maxOutputTokens = 4096;
        private Duration timeout = Duration.ofMinutes(2);

        private Builder() {}

        /** Sets the system prompt. */
        public Builder system(List<PromptSection> system) {
            this.system = List.copyOf(system);
            return this;
        }

        /** Sets the conversation. */
        public Builder messages(List<? extends Message> messages) {
            this.messages = List.copyOf(messages);
            return this;
        }

        /** Sets the tools. */
        public Builder tools(List<ToolSpec> tools) {
            this.tools = List.copyOf(tools);
            return this;
        }

        /** Sets the reply's limit; 4,096 by default. */
        public Builder maxOutputTokens(int maxOutputTokens) {
            this.maxOutputTokens = maxOutputTokens;
            return this;
        }

        /** Sets the attempt's limit; two minutes by default. */
        public Builder timeout(Duration timeout) {
            this.timeout = timeout;
            return this;
        }

        /** The request. */
        public ChatRequest build() {
            return new ChatRequest(this);
        }
    }
}
