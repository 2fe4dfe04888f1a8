package dev.watchpost.demo;

import static dev.watchpost.testkit.ScriptedReply.say;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.watchpost.model.Message;
import dev.watchpost.testkit.LoopbackModelServer;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedReply;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Scripts that stand in for a model's verdict on watch rows. They show what is done with a verdict, not how good one is. */
final class Judge {
    private Judge() {}

    /** Alerts on the rows that the test picks, and declines the others. */
    static ScriptedModel alertingOn(Predicate<JsonNode> deserves) {
        return ScriptedModel.reacting(turn -> {
            ScriptedReply reply = say("Done.");
            for (JsonNode row : turn.index() > 0 ? List.<JsonNode>of() : rows(turn.input())) {
                if (deserves.test(row)) {
                    reply = reply.andCall("alert_conversation", alert(row, "Flagged"));
                } else if (turn.toolNames().contains("pass_over")) {
                    reply = reply.andCall("pass_over", passOver(row));
                }
            }
            return reply;
        });
    }

    static Map<String, String> passOver(JsonNode row) {
        return Map.of(
                "subject",
                row.get("subject").asText(),
                "tag",
                row.get("tag").asText(),
                "reason",
                "The script says so.");
    }

    static Map<String, String> alert(JsonNode row, String title) {
        return Map.of(
                "conversationId",
                row.get("subject").asText(),
                "tag",
                row.get("tag").asText(),
                "title",
                title);
    }

    static List<JsonNode> rows(String input) {
        try {
            var rows = new ArrayList<JsonNode>();
            new ObjectMapper().readTree(input).path("watch_rows").forEach(rows::add);
            return rows;
        } catch (JsonProcessingException e) {
            throw new AssertionError("a run's input is not JSON: " + input, e);
        }
    }

    /** Every row that the model was shown, run after run. */
    static List<JsonNode> shownTo(ScriptedModel model) {
        return model.requests().stream()
                .filter(request -> request.messages().size() == 1)
                .flatMap(request -> rows(((Message.User) request.messages().get(0)).text()).stream())
                .toList();
    }

    /** Runs the command with the script behind a loopback server, through the real OpenAI client. */
    static Invocation run(ScriptedModel model, Object... args) {
        try (var server = LoopbackModelServer.start(model)) {
            Stream<Object> more = Stream.of("--json", "--model", "openai:scripted", "--model-url", server.openAiUrl());
            return Invocation.of(Stream.concat(Stream.of(args), more).toArray());
        }
    }
}
