package dev.watchpost.testkit;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.failWith;
import static dev.watchpost.testkit.ScriptedReply.rateLimited;
import static dev.watchpost.testkit.ScriptedReply.refuse;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.watchpost.internal.Json;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.ModelException.Kind;
import dev.watchpost.model.PromptSection;
import dev.watchpost.model.StopReason;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.ToolSpec;
import dev.watchpost.model.Usage;
import dev.watchpost.model.internal.ToolSchemas;
import dev.watchpost.model.internal.Turns;
import dev.watchpost.testkit.LoopbackModelServer.Fault;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * What the runtime relies on in a {@link ChatModel} that speaks to Anthropic or an OpenAI-compatible server. Extend it,
 * and point your client at the {@link LoopbackModelServer} that each test starts.
 */
@Timeout(60)
public abstract class ChatModelContract {
    private static final String KEY = "made-up-key-7f3a9c1e";
    private static final String AWKWARD = "Zoë said \"{hi}\" <b>\\ 50% {{x}}\n第二行 🎫";
    private static final Message HELLO = new Message.User("Hello");
    private static final ToolSpec SEARCH = new ToolSpec("search", "Finds tickets.", Json.parse("""
            {"type": "object", "required": ["query"], "$defs": {"day": {"type": "string"}}, "properties": {
              "since": {"$ref": "#/$defs/day"},
              "query": {"type": "string", "description": "What to find.", "maxLength": 80},
              "status": {"type": "array", "items": {"type": "string", "enum": ["open", "closed"]}}}}"""));

    private final ScriptedModel script = ScriptedModel.of();
    private final LoopbackModelServer server = LoopbackModelServer.start(script).requireKey(KEY);

    /** For subclasses. */
    protected ChatModelContract() {}

    /** The model under test, set to call this server with this key. */
    protected abstract ChatModel connect(LoopbackModelServer server, String apiKey);

    /** Whether the model can see a response's headers; true by default. If not, it must report no wait at all. */
    protected boolean seesRetryAfter() {
        return true;
    }

    @AfterEach
    void stopServer() {
        server.close();
        assertThat(server.violations()).isEmpty();
    }

    @Test
    void carriesThePromptToolsAndLimitThereAndTheTextBack() {
        script.then(say(AWKWARD));
        ChatRequest request = asking(new Message.User(AWKWARD)).toBuilder()
                .system(List.of(new PromptSection("rules", AWKWARD, true), new PromptSection("memory", "None.", false)))
                .maxOutputTokens(321)
                .build();

        ChatReply reply = chat(request);

        assertThat(reply.message().text()).isEqualTo(AWKWARD);
        assertThat(reply.message().toolCalls()).isEmpty();
        assertThat(reply.stopReason()).isEqualTo(StopReason.END);
        ChatRequest received = script.lastTurn().request();
        assertThat(received.systemText()).isEqualTo(request.systemText());
        assertThat(received.messages()).isEqualTo(request.messages());
        assertThat(received.tools()).map(ChatModelContract::spelledOut).containsExactly(spelledOut(SEARCH));
        assertThat(received.maxOutputTokens()).isEqualTo(321);
    }

    @Test
    void handsCallsBackUnrunAndDeliversTheirAnswers() {
        script.then(call("search", Map.of("query", AWKWARD)).andCall("no_such_tool", "{}"), say("Done."));

        ChatReply first = chat(asking(HELLO));
        List<ToolCall> calls = first.message().toolCalls();
        assertThat(first.stopReason()).isEqualTo(StopReason.TOOL_CALLS);
        assertThat(calls).extracting(ToolCall::name).containsExactly("search", "no_such_tool");
        assertThat(Json.parse(calls.get(0).arguments()).path("query").asText()).isEqualTo(AWKWARD);
        assertThat(script.calls()).isOne();

        List<ToolAnswer> answers = List.of(
                new ToolAnswer(calls.get(0).id(), "search", AWKWARD, false),
                new ToolAnswer(calls.get(1).id(), "no_such_tool", "Unknown tool.", true));
        ChatReply second = chat(asking(HELLO, first.message(), new Message.ToolAnswers(answers)));
        assertThat(second.message().text()).isEqualTo("Done.");
        // A framework may have no flag for a failed call, and say so in the text.
        Function<ToolAnswer, List<String>> told =
                answer -> List.of(answer.callId(), answer.toolName(), Turns.answerText(answer));
        assertThat(script.lastTurn().answers())
                .map(told)
                .isEqualTo(answers.stream().map(told).toList());
    }

    @Test
    void continuesAConversationThatAnotherClientBegan() {
        script.then(say("Done."));
        Message foreign = new Message.Assistant(
                "",
                List.of(new ToolCall("functions.search:0", "search", "{\"query\": \"unclo")),
                Json.object().put("other", "data"));
        Message answer =
                new Message.ToolAnswers(List.of(new ToolAnswer("functions.search:0", "search", "Bad JSON.", true)));

        assertThat(chat(asking(HELLO, foreign, answer, new Message.User("Go on.")))
                        .message()
                        .text())
                .isEqualTo("Done.");
        assertThat(script.lastTurn().answersOf("search")).hasSize(1);
        assertThat(server.requests().toString()).doesNotContain("other");
    }

    @Test
    void saysWhenAReplyWasCutOff() {
        script.then(call("search", "{\"query\": \"unclo").cutOff());
        assertThat(chat(asking(HELLO)).stopReason()).isEqualTo(StopReason.LENGTH);
    }

    @Test
    void saysWhenTheModelRefused() {
        script.then(refuse(""));
        assertThat(chat(asking(HELLO)).stopReason()).isEqualTo(StopReason.REFUSAL);
    }

    @Test
    void countsCachedTokensOnce() {
        script.then(say("Hi.").withUsage(new Usage(2_000, 0, 8_000, 200)));
        assertThat(chat(asking(HELLO)).usage()).isEqualTo(new Usage(2_000, 0, 8_000, 200));
    }

    @Test
    void aRateLimitPassesAndSaysHowLongToWait() {
        script.then(rateLimited(Duration.ofSeconds(7)));
        assertThat(failsOnceAs(Kind.PASSING, asking(HELLO)).retryAfter())
                .isEqualTo(seesRetryAfter() ? Optional.of(Duration.ofSeconds(7)) : Optional.empty());
    }

    @Test
    void aServerErrorPasses() {
        server.failNext(Fault.SERVER_ERROR);
        failsOnceAs(Kind.PASSING, asking(HELLO));
    }

    @Test
    void aSpendCapIsPermanent() {
        server.failNext(Fault.SPEND_CAP);
        failsOnceAs(Kind.PERMANENT, asking(HELLO));
    }

    @Test
    void anInvalidRequestIsPermanent() {
        script.then(failWith(Kind.PERMANENT));
        failsOnceAs(Kind.PERMANENT, asking(HELLO));
    }

    @Test
    void tooLongAConversationIsNamed() {
        script.then(failWith(Kind.CONTEXT_TOO_LONG));
        failsOnceAs(Kind.CONTEXT_TOO_LONG, asking(HELLO));
    }

    @Test
    void aLostReplyIsInDoubt() {
        script.then(say("Lost."), say("A silent retry would get this."));
        server.failNext(Fault.DROP_REPLY);
        failsOnceAs(Kind.IN_DOUBT, asking(HELLO));
    }

    @Test
    void givesUpAtTheRequestsTimeout() {
        ChatModel model = connect(server, KEY);
        script.then(say("Warm."));
        model.chat(asking(HELLO)); // Loads the client's classes, so that the timeout is spent waiting.
        server.failNext(Fault.HANG);
        ChatRequest request =
                asking(HELLO).toBuilder().timeout(Duration.ofSeconds(1)).build();

        assertThat(assertThrows(ModelException.class, () -> model.chat(request)).kind())
                .isEqualTo(Kind.IN_DOUBT);
    }

    @Test
    void aRefusedConnectionPasses() {
        ChatModel model = connect(server, KEY);
        server.close();
        assertThat(assertThrows(ModelException.class, () -> model.chat(asking(HELLO)))
                        .kind())
                .isEqualTo(Kind.PASSING);
    }

    @Test
    void aBadKeyIsPermanentAndNeverQuoted() {
        server.requireKey("another-key");
        StringWriter trace = new StringWriter();
        failsOnceAs(Kind.PERMANENT, asking(HELLO)).printStackTrace(new PrintWriter(trace));
        assertThat(trace.toString()).contains("401").doesNotContain(KEY);
    }

    @Test
    void keepsConcurrentCallsApart() {
        script.thenAlways(turn -> say(turn.input()));
        ChatModel model = connect(server, KEY);
        List<String> inputs = IntStream.range(0, 8).mapToObj(i -> "caller " + i).toList();

        List<CompletableFuture<String>> replies = inputs.stream()
                .map(input -> CompletableFuture.supplyAsync(
                        () -> model.chat(asking(new Message.User(input)))
                                .message()
                                .text(),
                        task -> new Thread(task).start()))
                .toList();

        assertThat(replies.stream().map(CompletableFuture::join)).isEqualTo(inputs);
    }

    private static ToolSpec spelledOut(ToolSpec tool) {
        return new ToolSpec(tool.name(), tool.description(), ToolSchemas.withoutReferences(tool.inputSchema()));
    }

    private ChatReply chat(ChatRequest request) {
        return connect(server, KEY).chat(request);
    }

    private ModelException failsOnceAs(Kind kind, ChatRequest request) {
        ModelException failure = assertThrows(ModelException.class, () -> chat(request));
        assertThat(failure.kind()).as(failure.toString()).isEqualTo(kind);
        assertThat(server.requests()).as("requests for one attempt").hasSize(1);
        return failure;
    }

    private static ChatRequest asking(Message... messages) {
        return ChatRequest.builder()
                .messages(List.of(messages))
                .tools(List.of(SEARCH))
                .build();
    }
}
