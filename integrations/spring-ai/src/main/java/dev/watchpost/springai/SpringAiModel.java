package dev.watchpost.springai;

import static java.util.Objects.requireNonNull;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.internal.Accessors;
import dev.watchpost.model.internal.BridgedCall;
import dev.watchpost.model.internal.ModelCalls;
import dev.watchpost.model.internal.ModelFamily;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;

/**
 * A chat model of Spring AI 1 or 2 as a {@link ChatModel}. Build that model with its retries off: the runtime does the retrying,
 * and cannot count the cost of attempts that it does not see. Each call runs on a thread of its own, so that it can be
 * given up at the request's timeout. Thread-safe if the wrapped model is.
 *
 * <p>The caller's thread-local context does not reach that thread, and a client that ignores interruption goes on until
 * its own timeout. For a provider's module that was not tested, cached tokens are counted beside the prompt's, which
 * can overstate the cost.
 *
 * <p>Reasoning goes back to the model as far as a message's metadata carries it, which in Spring AI 1 is only Gemini's.
 * Spring AI 1 does not expose {@code Retry-After}, so only a wait in an error's body is seen.
 *
 * <p>The OpenAI module reports no cache writes. In version 1 it drops Gemini's signatures. In version 2 it hides an
 * unknown finish reason, so Gemini's filters read as an unusable reply; and it hides that the server is Ollama, so a
 * cut prompt is noticed only on port 11434.
 */
public final class SpringAiModel implements ChatModel {
    private final org.springframework.ai.chat.model.ChatModel model;
    private final Prompts prompts;
    private final ModelCalls calls;
    private final String name;

    private SpringAiModel(org.springframework.ai.chat.model.ChatModel model, String name) {
        if (!(Options.of(model) instanceof ToolCallingChatOptions toolCalling)) {
            throw new InvalidInputException("model", "cannot call tools: its options are not ToolCallingChatOptions");
        }
        this.model = model;
        this.name = name;
        ModelFamily family = ModelFamily.of(name + " " + toolCalling.getModel(), provider());
        this.prompts = new Prompts(toolCalling, family, provider());
        // Version 2's OpenAI module drops the fingerprint by which Ollama is known, which leaves its port.
        boolean ollama = provider().equals("ollama")
                || Accessors.get(toolCalling, "getBaseUrl")
                        .filter(url -> url.toString().contains(":11434"))
                        .isPresent();
        this.calls = new ModelCalls("spring_ai_model", name, family, ollama);
    }

    /**
     * Wraps a model under the name in its options.
     *
     * @throws InvalidInputException if the options name no model, or the model cannot call tools
     */
    public static SpringAiModel of(org.springframework.ai.chat.model.ChatModel model) {
        String name = Options.of(model).getModel();
        if (name == null) {
            throw new InvalidInputException("model", "does not tell its name; pass one to SpringAiModel.of");
        }
        return of(model, name);
    }

    /**
     * Wraps a model under this name, by which its price is looked up and its calls are recorded.
     *
     * @throws InvalidInputException if the model cannot call tools
     */
    public static SpringAiModel of(org.springframework.ai.chat.model.ChatModel model, String name) {
        return new SpringAiModel(model, requireNonNull(name, "name"));
    }

    @Override
    public ChatReply chat(ChatRequest request) {
        return calls.make(request, sendable -> {
            Prompt prompt = prompts.write(sendable);
            ChatResponse response = BridgedCall.run(
                    request.timeout(), () -> model.call(prompt), Failures::httpError, Failures::isPermanent);
            return Replies.read(response, sendable);
        });
    }

    @Override
    public String name() {
        return name;
    }

    /** The name of the Spring AI module that the model comes from, such as {@code openai}. */
    @Override
    public String provider() {
        Matcher module = Pattern.compile("org\\.springframework\\.ai\\.(\\w+)")
                .matcher(model.getClass().getName());
        return module.lookingAt() ? module.group(1) : ChatModel.super.provider();
    }
}
