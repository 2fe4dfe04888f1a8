package dev.watchpost.spend.internal;

import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ToolSpec;
import dev.watchpost.model.Usage;
import dev.watchpost.spend.Price;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/**
 * The most that a request can cost. No tokenizer makes more tokens than its text has bytes, so this needs none; it is
 * about four times the usual count.
 */
public final class WorstCase {
    /** For the markers that a provider puts around each message, call and tool. */
    private static final int TOKENS_PER_PART = 32;

    /** For the instructions that a provider adds to a prompt that has tools. */
    private static final int TOOL_PREAMBLE_TOKENS = 2000;

    private WorstCase() {}

    public static BigDecimal of(ChatRequest request, Price price) {
        long prompt = promptTokens(request);
        long reply = request.maxOutputTokens();
        return Collections.max(List.of(
                price.cost(new Usage(prompt, 0, 0, reply)),
                price.cost(new Usage(0, prompt, 0, reply)),
                price.cost(new Usage(0, 0, prompt, reply))));
    }

    private static long promptTokens(ChatRequest request) {
        long tokens = part(request.systemText()) + (request.tools().isEmpty() ? 0 : TOOL_PREAMBLE_TOKENS);
        for (ToolSpec tool : request.tools()) {
            tokens += part(tool.name(), tool.description(), tool.inputSchema().toString());
        }
        for (Message message : request.messages()) {
            tokens += tokens(message);
        }
        return tokens;
    }

    private static long tokens(Message message) {
        if (message instanceof Message.User user) {
            return part(user.text());
        }
        if (message instanceof Message.Assistant said) {
            return part(said.text(), Objects.toString(said.providerData(), ""))
                    + said.toolCalls().stream()
                            .mapToLong(call -> part(call.id(), call.name(), call.arguments()))
                            .sum();
        }
        return ((Message.ToolAnswers) message)
                .answers().stream()
                        .mapToLong(answer -> part(answer.callId(), answer.toolName(), answer.content()))
                        .sum();
    }

    private static long part(String... texts) {
        return TOKENS_PER_PART
                + Arrays.stream(texts)
                        .mapToLong(text -> text.getBytes(StandardCharsets.UTF_8).length)
                        .sum();
    }
}
