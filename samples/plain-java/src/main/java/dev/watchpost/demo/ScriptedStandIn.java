package dev.watchpost.demo;

import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.StopReason;
import dev.watchpost.model.Usage;
import dev.watchpost.trigger.Event;
import java.util.List;
import java.util.Map;

/** Fixed replies in place of a model, so that the console has a workflow to show without a key. Each says that it is scripted. */
final class ScriptedStandIn implements ChatModel {
    static final String NOTICE =
            "No --model: every reply from the model named \"scripted\" is a fixed script, not a language model.";

    static final Event MADE_UP_PULL_REQUEST = Event.of(
                    "github_pr_merged",
                    Map.of(
                            "pull_request",
                            Map.of("title", "Export statements as CSV", "body", "This pull request is made up.")))
            .withId("made-up-pull-request")
            .withSubject("pr:1");

    @Override
    public ChatReply chat(ChatRequest request) {
        return ChatReply.of(
                new Message.Assistant(reply(request.systemText() + request.messages()), List.of(), null),
                StopReason.END,
                Usage.NONE);
    }

    @Override
    public String name() {
        return "scripted";
    }

    private static String reply(String prompt) {
        if (prompt.contains("\"verdict\"")) {
            return "{\"verdict\": \"pass\", \"reasons\": [\"[scripted] Nothing was judged.\"]}";
        }
        return prompt.contains("This pull request is made up.")
                ? "[scripted] You can now export any statement as a CSV file, from the Statements page."
                : "[scripted] No model is connected. Start the demo with --model for a real answer.";
    }
}
