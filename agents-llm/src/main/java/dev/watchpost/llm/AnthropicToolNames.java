package dev.watchpost.llm;

import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.ToolSpec;
import java.util.List;

/**
 * Maps one request's tool names to Anthropic's and back. They differ only for the memory tool that Anthropic's models
 * are trained on: it is declared by its type, with no schema, and must be called {@code memory}.
 */
final class AnthropicToolNames {
    private static final String MEMORY_TYPE = "memory_20250818";
    private static final String MEMORY_NAME = "memory";

    private final boolean builtInMemory;

    AnthropicToolNames(ChatRequest request) {
        List<String> names = request.tools().stream().map(ToolSpec::name).toList();
        // Where a host's own tool has the name, the memory tool goes as an ordinary one.
        builtInMemory = names.contains(MEMORY_TYPE) && !names.contains(MEMORY_NAME);
    }

    boolean isBuiltIn(String ours) {
        return builtInMemory && ours.equals(MEMORY_TYPE);
    }

    String theirs(String ours) {
        return isBuiltIn(ours) ? MEMORY_NAME : ours;
    }

    String ours(String theirs) {
        return builtInMemory && theirs.equals(MEMORY_NAME) ? MEMORY_TYPE : theirs;
    }
}
