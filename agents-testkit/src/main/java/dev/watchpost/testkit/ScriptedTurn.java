package dev.watchpost.testkit;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.ToolSpec;
import java.util.List;
import java.util.stream.Stream;

/** What a {@link ScriptedModel} is asked, with ways to read it. Immutable. */
public final class ScriptedTurn {
    private final ChatRequest request;

    ScriptedTurn(ChatRequest request) {
        this.request = request;
    }

    /** The whole request. */
    public ChatRequest request() {
        return request;
    }

    /** How many replies the conversation already holds: 0 on a run's first call. */
    public int index() {
        return (int) messages(Message.Assistant.class).count();
    }

    /** The system prompt. */
    public String system() {
        return request.systemText();
    }

    /** The latest user message, which in a run is its input; empty if there is none. */
    public String input() {
        return messages(Message.User.class).map(Message.User::text).reduce("", (earlier, later) -> later);
    }

    /** The names of the tools on offer. */
    public List<String> toolNames() {
        return request.tools().stream().map(ToolSpec::name).toList();
    }

    /** The answers to the previous reply's calls; empty unless the conversation ends with some. */
    public List<ToolAnswer> answers() {
        List<Message> all = request.messages();
        return !all.isEmpty() && all.get(all.size() - 1) instanceof Message.ToolAnswers last
                ? last.answers()
                : List.of();
    }

    /** Every answer that the tool has given in this conversation, oldest first. */
    public List<ToolAnswer> answersOf(String tool) {
        return messages(Message.ToolAnswers.class)
                .flatMap(message -> message.answers().stream())
                .filter(answer -> answer.toolName().equals(tool))
                .toList();
    }

    /** The last of {@link #answers()}. Fails the test if there is none. */
    public ToolAnswer lastAnswer() {
        return last(answers(), "the conversation does not end with a tool's answer");
    }

    /** {@link #lastAnswer()} as JSON. Fails the test if it is not JSON. */
    public JsonNode lastJson() {
        return json(lastAnswer());
    }

    /** The tool's latest answer in this conversation, as JSON. Fails the test if there is none or it is not JSON. */
    public JsonNode lastJson(String tool) {
        return json(last(answersOf(tool), "the conversation holds no answer from " + tool));
    }

    /** {@link #answers()} as JSON. Fails the test if one is not JSON. */
    public List<JsonNode> answersAsJson() {
        return answers().stream().map(ScriptedTurn::json).toList();
    }

    private <M extends Message> Stream<M> messages(Class<M> type) {
        return request.messages().stream().filter(type::isInstance).map(type::cast);
    }

    private static ToolAnswer last(List<ToolAnswer> answers, String otherwise) {
        if (answers.isEmpty()) {
            throw new AssertionError(otherwise);
        }
        return answers.get(answers.size() - 1);
    }

    private static JsonNode json(ToolAnswer answer) {
        try {
            return Json.MAPPER.readTree(answer.content());
        } catch (JsonProcessingException e) {
            throw new AssertionError(answer.toolName() + " did not answer in JSON: " + answer.content(), e);
        }
    }
}
