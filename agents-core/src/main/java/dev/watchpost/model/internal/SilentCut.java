package dev.watchpost.model.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.Usage;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Notices that Ollama has cut a prompt to fit its context. It drops the oldest messages, where a run's rows are, and
 * answers as if nothing had happened. The only trace is its count of the prompt's tokens, which is then lower than the
 * prompt can have.
 */
final class SilentCut {
    private static final String COUNTED = "prompt_tokens";
    /** No shorter prompt fills even the smallest context that Ollama sets. */
    private static final int SURELY_FITS = 1_000;

    private static final int SMALLEST_CONTEXT = 2_048;
    private static final int MOST_CHARS_PER_TOKEN = 5;
    /** No tokenizer joins two of these. */
    private static final Pattern PIECE = Pattern.compile("\\p{L}{1,12}|\\p{N}{1,3}");

    private SilentCut() {}

    /** Throws if the prompt was cut, and otherwise notes its size in the reply's data for the next call's check. */
    static void check(ChatRequest request, SentHistory history, Usage usage, ObjectNode providerData) {
        long counted = usage.total() - usage.output();
        if (counted <= 0) {
            return;
        }
        long least = leastTokens(request, history);
        if ((least > SURELY_FITS && counted < least) || isCutToFit(counted)) {
            throw new ModelException(
                    ModelException.Kind.CONTEXT_TOO_LONG,
                    "the prompt does not fit Ollama's context, so it read only " + counted + " tokens of it: raise"
                            + " OLLAMA_CONTEXT_LENGTH, or the model's num_ctx");
        }
        providerData.put(COUNTED, counted);
    }

    /** A single message that is too long may be cut to just the size of the context, a power of two. */
    private static boolean isCutToFit(long counted) {
        return counted >= SMALLEST_CONTEXT - 1 && (Long.bitCount(counted) == 1 || Long.bitCount(counted + 1) == 1);
    }

    /** What the server itself counted for an earlier part of this conversation, and the least that the rest can be. */
    private static long leastTokens(ChatRequest request, SentHistory history) {
        List<Message> messages = request.messages();
        long least = 0;
        for (int i = messages.size() - 1; i >= 0; i--) {
            JsonNode counted = history.unchangedData(i).path(COUNTED);
            // A new question makes templates leave out earlier reasoning, so the count may fall across one.
            if (counted.isNumber()
                    && messages.subList(i, messages.size()).stream().noneMatch(Message.User.class::isInstance)) {
                return least + counted.asLong();
            }
            least += leastTokens(text(messages.get(i)));
        }
        return least
                + leastTokens(request.systemText())
                + request.tools().stream()
                        .mapToLong(tool -> leastTokens(tool.description()))
                        .sum();
    }

    private static long leastTokens(String text) {
        return Math.min(PIECE.matcher(text).results().count(), text.length() / MOST_CHARS_PER_TOKEN);
    }

    /** The model's own turns count for nothing, since a template may show little of them. */
    private static String text(Message message) {
        if (message instanceof Message.ToolAnswers results) {
            return results.answers().stream().map(ToolAnswer::content).collect(Collectors.joining(" "));
        }
        return message instanceof Message.User user ? user.text() : "";
    }
}
