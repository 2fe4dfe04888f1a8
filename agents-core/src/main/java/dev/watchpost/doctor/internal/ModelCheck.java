package dev.watchpost.doctor.internal;

import dev.watchpost.doctor.Checkup;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.JsonLimits;
import dev.watchpost.internal.Text;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.PromptSection;
import dev.watchpost.model.StopReason;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.ToolSpec;
import dev.watchpost.model.Usage;
import dev.watchpost.model.internal.Reasoning;
import dev.watchpost.spend.Price;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Has a model do in small what agents do: a tool call, a second that needs the first's result, an answer, and another
 * turn under a changed prompt. All that it is shown is made up.
 */
public final class ModelCheck {
    private static final int MAX_CALLS = 8;
    private static final int MAX_QUOTE = 200;
    private static final String TICKET = "T-4821";
    private static final String WORD = "marigold";
    private static final String RULES = "This is a test of your connection. Use the tools, and answer in one sentence.";
    private static final List<ToolSpec> TOOLS = List.of(
            tool("find_ticket", "Gives the id of a customer's ticket.", "customer"),
            tool("read_ticket", "Gives the text of the ticket that has this id.", "id"));
    private static final String NEEDS_TOOLS =
            "choose a model that is trained to call tools; on a server of your own, turn on its tool-call parser";

    private final ChatModel model;
    private final @Nullable Price price;
    private final int outputTokens;
    private final Checkup checkup;
    private final List<Message> messages = new ArrayList<>();
    private Usage used = Usage.NONE;
    private int calls;
    private boolean ticketRead;

    /** @param outputTokens the lowest limit on a reply among the agents that use the model */
    public ModelCheck(ChatModel model, @Nullable Price price, int outputTokens, Checkup checkup) {
        this.model = model;
        this.price = price;
        this.outputTokens = outputTokens;
        this.checkup = checkup;
    }

    public void run() {
        try {
            if (usesTools()) {
                continuesConversation();
            }
        } catch (ModelException e) {
            checkup.fail("call " + calls + " failed: " + e.getMessage(), remedy(e));
        }
        if (used.total() > 0) {
            checkup.ok("in all: " + describe(used));
        }
        if (price == null) {
            checkup.warn(
                    "it has no price, so its cost is unknown and no budget can limit it",
                    "give the builder price(\"" + model.name() + "\", ...), or the demo --price");
        }
    }

    private boolean usesTools() {
        Optional<String> answer =
                ask(RULES, "Find the ticket of the customer Ada, read it, and tell me the code word in it.");
        if (answer.isEmpty()) {
            return false;
        }
        if (!ticketRead) {
            boolean asText =
                    answer.get().contains("find_ticket") || answer.get().contains("read_ticket");
            checkup.fail(
                    asText
                            ? "it wrote a tool call as text"
                            : "it answered without reading the ticket through the tools",
                    NEEDS_TOOLS);
            return false;
        }
        return holds(answer.get(), WORD, "a two-step tool call");
    }

    private void continuesConversation() {
        ask(RULES + " The user has written before.", "What was that ticket's id?")
                .ifPresent(answer -> holds(answer, TICKET.substring(2), "a second turn"));
    }

    private boolean holds(String answer, String expected, String what) {
        boolean holds = answer.toLowerCase(Locale.ROOT).contains(expected);
        if (holds) {
            checkup.ok(what + " works");
        } else {
            checkup.fail(
                    "after " + what + ", its answer lacks '" + expected + "', which a tool had told it",
                    "check that the server's template shows tool results and that its context is long enough, or choose a stronger model");
        }
        return holds;
    }

    /** The answer to one question; empty once a failure has been noted. */
    private Optional<String> ask(String rules, String question) {
        messages.add(new Message.User(question));
        while (calls < MAX_CALLS) {
            ChatReply reply = call(rules);
            List<ToolCall> toolCalls = reply.message().toolCalls();
            if (reply.stopReason() == StopReason.REFUSAL) {
                checkup.fail(
                        "it, or a filter in front of it, refused a harmless question",
                        "loosen the provider's content filter");
                return Optional.empty();
            }
            if (reply.stopReason() == StopReason.LENGTH) {
                checkup.fail(
                        "its reply was cut off at " + outputTokens + " tokens, which include its thinking", moreRoom());
                return Optional.empty();
            }
            if (toolCalls.isEmpty() && reply.stopReason() != StopReason.PAUSE) {
                // As a conversation stores it.
                messages.add(new Message.Assistant(reply.message().text(), List.of(), null));
                return Optional.of(reply.message().text());
            }
            messages.add(reply.message());
            if (!toolCalls.isEmpty()) {
                messages.add(new Message.ToolAnswers(
                        toolCalls.stream().map(this::answer).toList()));
            }
        }
        checkup.fail("it had not finished after " + MAX_CALLS + " calls", NEEDS_TOOLS);
        return Optional.empty();
    }

    private ChatReply call(String rules) {
        calls++;
        ChatReply reply = Reasoning.removed(model.chat(ChatRequest.builder()
                .system(List.of(new PromptSection("rules", rules, true)))
                .tools(TOOLS)
                .messages(messages)
                .maxOutputTokens(outputTokens)
                .build()));
        used = used.plus(reply.usage());
        checkup.ok("call " + calls + ": " + understood(reply) + "; " + describe(reply.usage()));
        if (reply.stopReason() != StopReason.LENGTH && reply.usage().output() > outputTokens / 4) {
            checkup.warn(
                    "so small a task took " + reply.usage().output() + " of the " + outputTokens
                            + " tokens that a reply may have",
                    moreRoom());
        }
        return reply;
    }

    private ToolAnswer answer(ToolCall call) {
        var arguments = JsonLimits.parseReply(call.arguments());
        if (call.name().equals("find_ticket") && arguments.hasNonNull("customer")) {
            return new ToolAnswer(call.id(), call.name(), "{\"id\":\"" + TICKET + "\"}", false);
        }
        if (call.name().equals("read_ticket") && arguments.path("id").asText().equals(TICKET)) {
            ticketRead = true;
            return new ToolAnswer(call.id(), call.name(), "{\"text\":\"The code word is " + WORD + ".\"}", false);
        }
        return new ToolAnswer(call.id(), call.name(), "No such tool, customer or ticket.", true);
    }

    private static String understood(ChatReply reply) {
        String toolCalls = reply.message().toolCalls().stream()
                .map(call -> call.name() + " " + call.arguments())
                .collect(Collectors.joining(" and "));
        return toolCalls.isEmpty()
                ? "it said \"" + Text.cut(reply.message().text().strip(), MAX_QUOTE) + "\""
                : "it called " + Text.cut(toolCalls, MAX_QUOTE);
    }

    private String describe(Usage usage) {
        String tokens = usage.input() + " input, " + usage.cacheWrite() + " cache write, " + usage.cacheRead()
                + " cache read and " + usage.output() + " output tokens";
        return price == null
                ? tokens
                : tokens + ", which cost " + price.cost(usage).toPlainString();
    }

    private static String moreRoom() {
        return "raise the agents' limits.output_tokens, say to 16000, or lower the model's reasoning effort";
    }

    private static String remedy(ModelException failure) {
        return switch (failure.kind()) {
            case CONTEXT_TOO_LONG -> "raise the server's context length";
            case PASSING ->
                "check the base URL and the account's rate limit, and try again"
                        + failure.retryAfter()
                                .map(wait -> " in " + wait.toSeconds() + " s")
                                .orElse("");
            case IN_DOUBT -> "check that the base URL is that of this API, and try again";
            case PERMANENT -> "correct what the provider names: the key, the model's name, the base URL or a parameter";
        };
    }

    private static ToolSpec tool(String name, String description, String argument) {
        return new ToolSpec(name, description, Json.parse("""
                {"type": "object", "properties": {"%1$s": {"type": "string"}}, "required": ["%1$s"]}""".formatted(argument)));
    }
}
