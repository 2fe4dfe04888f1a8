package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.failWith;
import static dev.watchpost.testkit.ScriptedReply.rateLimited;
import static dev.watchpost.testkit.ScriptedReply.refuse;
import static dev.watchpost.testkit.ScriptedReply.say;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.watchpost.model.ChatModel;
import dev.watchpost.model.Message;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.Usage;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.Step;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.tool.Tool;
import dev.watchpost.trigger.Event;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@NotAboutStorage
class ToolLoopTest extends OnBothDatabases {
    record Lookup(String id) {}

    private final List<String> lookedUp = new ArrayList<>();
    private Function<String, Object> lookup = id -> "found " + id;

    private Run run(ChatModel model, String frontMatter) {
        Tool tool = Tool.of("lookup", "Looks up.", Lookup.class, (input, context) -> {
                    lookedUp.add(input.id());
                    return lookup.apply(input.id());
                })
                .withEffect(Tool.Effect.NONE);
        test.start(builder -> builder.model(model)
                .model("spare", ScriptedModel.of(say("from the spare")).named("spare"))
                .tools(tool)
                .agents(agent("worker", "tools: [lookup]\n" + frontMatter)));
        return test.run("worker");
    }

    private static ScriptedReply lookup(Object id) {
        return call("lookup", Map.of("id", id.toString()));
    }

    @Test
    void aRunRecordsItsSourceOutputTokensAndSteps() {
        Run run = run(
                ScriptedModel.of(
                        lookup(1).withUsage(new Usage(1, 2, 3, 4)),
                        say("All done.").withUsage(new Usage(10, 0, 0, 5))),
                "");

        assertThat(run.source()).isEqualTo(RunSource.MANUAL);
        assertThat(run.status()).isEqualTo(RunStatus.SUCCEEDED);
        assertThat(run.output()).isEqualTo("All done.");
        assertThat(run.usage()).isEqualTo(new Usage(11, 2, 3, 9));
        assertThat(run.modelCalls()).isEqualTo(2);
        assertThat(test.runtime().runs().steps(run.id()))
                .extracting(Step::number, Step::kind)
                .containsExactly(
                        tuple(1, Step.Kind.PROMPT),
                        tuple(2, Step.Kind.MODEL),
                        tuple(3, Step.Kind.TOOL),
                        tuple(4, Step.Kind.MODEL));
    }

    @Test
    void aListenerSeesEachStepAndCannotHarmTheRun() {
        List<Step.Kind> seen = new ArrayList<>();
        test.start(builder -> builder.model(ScriptedModel.of(say("hi")))
                .agents(agent("worker", ""))
                .listener(new RunListener() {
                    @Override
                    public void stepFinished(Run run, Step step) {
                        seen.add(step.kind());
                        throw new IllegalStateException("a listener's own fault");
                    }
                }));

        assertThat(test.run("worker").status()).isEqualTo(RunStatus.SUCCEEDED);
        assertThat(seen).containsExactly(Step.Kind.PROMPT, Step.Kind.MODEL);
    }

    @Test
    void aCallRepeatedForEverRunsThreeTimesAndIsNamed() {
        Run run = run(ScriptedModel.reacting(turn -> lookup("")), "");

        assertThat(lookedUp).hasSize(3);
        assertThat(run.reason()).contains(RunReason.REPEATED_CALL);
        assertThat(run.detail()).contains("lookup({\"id\":\"\"})");
    }

    @Test
    void tenCallsWithDifferentIdsAllRun() {
        Run run = run(ScriptedModel.reacting(turn -> turn.index() < 10 ? lookup(turn.index()) : say("done")), "");

        assertThat(lookedUp).hasSize(10);
        assertThat(run.status()).isEqualTo(RunStatus.SUCCEEDED);
    }

    @Test
    void everyCallOfAReplyIsAnsweredThoughOnlyTheValidOnesRun() {
        ScriptedModel model = ScriptedModel.of(
                call("lokup", Map.of())
                        .andCall("lookup", "{\"id\": \"7")
                        .andCall("lookup", Map.of())
                        .andCall("lookup", Map.of("id", "ok")),
                say("done"));

        Run run = run(model, "");

        assertThat(lookedUp).containsExactly("ok");
        assertThat(model.lastTurn().answers()).extracting(ToolAnswer::error).containsExactly(true, true, true, false);
        assertThat(model.lastTurn().answers().get(0).content()).contains("no tool 'lokup'", "lookup");
        assertThat(model.lastTurn().answers().get(2).content()).contains("required", "id");
        assertThat(run.status()).isEqualTo(RunStatus.SUCCEEDED);
    }

    @Test
    void aToolsSecretReachesNeitherTheModelNorTheLogNorTheStore() {
        lookup = id -> {
            throw new IllegalStateException("outer hunter2", new IOException("inner hunter2"));
        };
        ScriptedModel model = ScriptedModel.of(lookup(1), say("done"));
        PrintStream standardError = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, UTF_8));
        try {
            run(model, "");
        } finally {
            System.setErr(standardError);
        }

        assertThat(model.lastTurn().lastAnswer().error()).isTrue();
        assertThat(model.lastTurn().lastAnswer().content()).doesNotContain("hunter2", "Exception");
        assertThat(log.toString(UTF_8))
                .contains("IllegalStateException", "IOException")
                .doesNotContain("hunter2");
        assertThat(place.count("wp_steps WHERE output LIKE '%hunter2%'")).isZero();
    }

    @Test
    void callsInAReplyThatWasCutOffAreNotRun() {
        ScriptedModel model = ScriptedModel.of(lookup(1).cutOff(), say("done"));

        run(model, "");

        assertThat(lookedUp).isEmpty();
        assertThat(model.lastTurn().lastAnswer().content()).contains("cut off");
    }

    @Test
    void anAnswerThatWasCutOffOrRefusedIsNoSuccess() {
        assertThat(run(ScriptedModel.of(say("The three most").cutOff(), refuse("No.")), "")
                        .reason())
                .contains(RunReason.OUTPUT_LIMIT);
        assertThat(test.run("worker").reason()).contains(RunReason.MODEL_REFUSED);
    }

    @ParameterizedTest
    @CsvSource({
        "model_calls: 4, MODEL_CALL_LIMIT, 4",
        "tool_calls: 2, TOOL_CALL_LIMIT, 2",
        "time: 150s, TIME_LIMIT, 3",
        "'result_size: 200, model_calls: 50, time: 1h', RESULT_SIZE_LIMIT, 16"
    })
    void eachLimitEndsTheRunByName(String limit, RunReason reason, int calls) {
        lookup = id -> {
            test.clock().advance(Duration.ofSeconds(limit.startsWith("time") ? 60 : 0));
            return "x".repeat(1000);
        };

        Run run = run(ScriptedModel.reacting(turn -> lookup(turn.index())), "limits: {" + limit + "}");

        assertThat(run.reason()).contains(reason);
        assertThat(lookedUp).hasSize(calls);
    }

    @Test
    void aLongResultIsCutAndSaysSo() {
        lookup = id -> "x".repeat(5000);
        ScriptedModel model = ScriptedModel.of(lookup(1), say("done"));

        run(model, "limits: {result_size: 500}");

        assertThat(model.lastTurn().lastAnswer().content()).hasSizeLessThan(600).contains("was cut");
    }

    @Test
    void aPassingErrorIsRetriedNoSoonerThanTheProviderAsks() {
        Run run = run(ScriptedModel.of(rateLimited(Duration.ofSeconds(42)), say("done")), "");

        List<Step> steps = test.runtime().runs().steps(run.id());
        assertThat(steps).extracting(Step::error).containsExactly(false, true, false);
        assertThat(steps.get(2).startedAt()).isEqualTo(START.plusSeconds(42));
        assertThat(run.modelCalls()).isEqualTo(1);
    }

    @Test
    void aWaitLongerThanTheRunHasIsNotSatOut() {
        ScriptedModel model = ScriptedModel.of(rateLimited(Duration.ofHours(1)));

        assertThat(run(model, "").reason()).contains(RunReason.MODEL_UNAVAILABLE);
        assertThat(model.calls()).isEqualTo(1);
        assertThat(test.clock().instant()).isEqualTo(START);
    }

    @Test
    void aPermanentErrorIsNeitherRetriedNorPassedToTheFallback() {
        ScriptedModel model = ScriptedModel.reacting(turn -> failWith(ModelException.Kind.PERMANENT));

        assertThat(run(model, "fallback_model: spare").reason()).contains(RunReason.MODEL_FAILED);
        assertThat(model.calls()).isEqualTo(1);
    }

    @Test
    void anOutageGoesToTheFallbackAfterFourAttempts() {
        ScriptedModel model = ScriptedModel.reacting(turn -> failWith(ModelException.Kind.PASSING));

        assertThat(run(model, "fallback_model: spare").output()).isEqualTo("from the spare");
        assertThat(model.calls()).isEqualTo(4);
    }

    @Test
    void anAgentMayNameItsModel() {
        assertThat(run(ScriptedModel.of(), "model: spare").output()).isEqualTo("from the spare");
    }

    @Test
    void whenTheContextOverflowsCallsAndTheirResultsGoTogether() {
        ScriptedModel model = ScriptedModel.of(
                lookup(1).andCall("lookup", Map.of("id", "2")),
                lookup(3),
                failWith(ModelException.Kind.CONTEXT_TOO_LONG),
                say("done"));

        run(model, "");

        List<Message> messages = model.lastTurn().request().messages();
        assertThat(messages)
                .hasExactlyElementsOfTypes(Message.User.class, Message.Assistant.class, Message.ToolAnswers.class);
        assertThat(model.lastTurn().lastAnswer().content()).isEqualTo("found 3");
    }

    @Test
    void textThatADatabaseCannotHoldIsReplacedAndTheEmojiSurvives() {
        String awkward = "a\0b\uD800c🚨";
        String stored = "a\uFFFDb\uFFFDc🚨";
        lookup = id -> awkward;
        run(
                ScriptedModel.reacting(turn -> turn.answers().isEmpty() ? lookup(1) : say(awkward)),
                "triggers: [{event: note}]");

        test.publish(Event.of("note", Map.of(awkward, awkward)).withId(awkward));

        Run run = test.runs().get(1);
        assertThat(run.output()).isEqualTo(stored);
        assertThat(run.input().at("/trigger_event/payload").path(stored).asText())
                .isEqualTo(stored);
        assertThat(test.runtime().runs().steps(run.id()).get(2).output().asText())
                .isEqualTo(stored);
    }
}
