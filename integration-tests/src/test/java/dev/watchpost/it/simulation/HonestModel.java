package dev.watchpost.it.simulation;

import static dev.watchpost.testkit.ScriptedReply.say;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.ToolCall;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedReply;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A scripted model that does its job when it can, and says so when it cannot. It knows only the conversation in front
 * of it, and takes no notice of what it is told about earlier attempts, so it does nothing to help the runtime.
 */
final class HonestModel implements ChatModel {
    static final String GIVING_UP = "I could not check everything.";

    record Call(String tool, String arguments) {
        static Call about(String tool, String about) {
            return new Call(tool, Json.object().put("about", about).toString());
        }
    }

    /**
     * @param chains calls that follow one another, where the chains advance side by side
     * @param answer what it says once all have worked
     */
    record Job(List<List<Call>> chains, String answer) {}

    /** What the calls of a conversation have given so far. */
    static final class Results {
        private final Map<Call, String> worked = new HashMap<>();
        private final Map<Call, Integer> failures = new HashMap<>();

        Results(List<Message> messages) {
            for (int i = 1; i < messages.size(); i++) {
                if (messages.get(i) instanceof Message.ToolAnswers answered) {
                    List<ToolCall> calls = ((Message.Assistant) messages.get(i - 1)).toolCalls();
                    for (int j = 0; j < calls.size(); j++) {
                        note(
                                new Call(calls.get(j).name(), calls.get(j).arguments()),
                                answered.answers().get(j));
                    }
                }
            }
        }

        private void note(Call call, ToolAnswer answer) {
            if (answer.error()) {
                failures.merge(call, 1, Integer::sum);
            } else {
                worked.put(call, answer.content());
            }
        }

        Optional<JsonNode> json(Call call) {
            return Optional.ofNullable(worked.get(call)).map(Json::parse);
        }
    }

    /** How the model goes about one agent's work. */
    interface Script {
        Job job(Question question, Results results);
    }

    private final World world;
    private final Dice dice;
    private final int triesPerCall;
    private final Map<String, Script> scripts = new HashMap<>();

    HonestModel(World world, Dice dice) {
        this.world = world;
        this.dice = dice;
        this.triesPerCall = dice.pick(1, 1, 2);
    }

    void teach(String agent, Script script) {
        scripts.put(agent, script);
    }

    List<String> agents() {
        return scripts.keySet().stream().sorted().toList();
    }

    @Override
    public ChatReply chat(ChatRequest request) {
        world.spend(Duration.ofSeconds(dice.from(1, 12)));
        return ScriptedModel.of(reply(Question.of(request))).chat(request);
    }

    private ScriptedReply reply(Question question) {
        Results results = new Results(question.messages());
        Job job = scripts.get(question.agent()).job(question, results);
        List<Call> next = new ArrayList<>();
        for (List<Call> chain : job.chains()) {
            chain.stream()
                    .filter(call -> !results.worked.containsKey(call))
                    .findFirst()
                    .ifPresent(next::add);
        }
        ScriptedReply reply = say("");
        List<Call> worthTrying = next.stream()
                .filter(call -> results.failures.getOrDefault(call, 0)
                        < (call.tool().equals(SideEffects.PAGE) ? 1 : triesPerCall))
                .toList();
        for (Call call : worthTrying) {
            reply = reply.andCall(call.tool(), call.arguments());
        }
        return !worthTrying.isEmpty() ? reply : say(next.isEmpty() ? job.answer() : GIVING_UP);
    }

    @Override
    public String name() {
        return "honest";
    }
}
