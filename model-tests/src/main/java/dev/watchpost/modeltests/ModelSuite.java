package dev.watchpost.modeltests;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.failWith;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.AgentRuntime;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.conversation.Contact;
import dev.watchpost.conversation.ConversationHost;
import dev.watchpost.conversation.Turn;
import dev.watchpost.internal.Json;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.ModelException.Kind;
import dev.watchpost.model.StopReason;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.ToolSpec;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunStatus;
import dev.watchpost.testkit.ChatModelContract;
import dev.watchpost.testkit.LoopbackModelServer;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.testkit.TestRuntime;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolResult;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * The testkit's contract, and whole runs of the real runtime, against a stand-in that refuses what the vendor refuses.
 * Every test also fails if the stand-in refused any request.
 */
public abstract class ModelSuite extends ChatModelContract {
    private static final String KEY = "made-up-key";
    private static final Pattern SIGNED = Pattern.compile("signed-");
    private static final ChatRequest HELLO =
            ChatRequest.builder().messages(List.of(new Message.User("Hello"))).build();

    /** The arguments of the suite's one tool. */
    public record Ticket(int id) {}

    private static final class Crash extends Error {}

    @RegisterExtension
    final TestRuntime test = TestRuntime.at(Instant.parse("2026-03-02T09:00:00Z"));

    private final Client client;
    private final List<Client> partners;
    private final ScriptedModel script = ScriptedModel.of();
    private final LoopbackModelServer vendor = LoopbackModelServer.start(script).strict();
    private final AtomicInteger nextTicket = new AtomicInteger();
    private final AtomicBoolean crashAtThirdTicket = new AtomicBoolean();

    /** @param partners the clients that this one is tried with as its fallback */
    protected ModelSuite(Client client, List<Client> partners) {
        this.client = client;
        this.partners = partners;
    }

    /** Checks a request against the vendor's own definition of it, where that is at hand. */
    protected void checkRequest(JsonNode request) {}

    /** Whether the client can see a reply's {@code system_fingerprint}; true by default. */
    protected boolean seesFingerprint() {
        return true;
    }

    @Override
    protected final ChatModel connect(LoopbackModelServer server, String apiKey) {
        return client.connect().apply(server.strict().anthropicUrl(), apiKey);
    }

    @AfterEach
    void nothingWasRefused() {
        vendor.close();
        assertThat(vendor.violations()).isEmpty();
        vendor.requests().forEach(this::checkRequest);
    }

    @Test
    void aToolLoopSendsAllItsReasoningBack() {
        script.then(
                readNext().andCall("read_ticket", Map.of("id", 90)),
                say("One more.").andCall("functions.read_ticket", "{\"id\": 3"),
                readNext(),
                say("Done."));
        start(builder -> builder.agents(agent("worker", "")));

        assertDone(test.run("worker"));

        assertThat(script.lastTurn().answersOf("read_ticket"))
                .extracting(ToolAnswer::content)
                .containsExactly("ticket 1", "ticket 90", "ticket 2");
        assertReasoningSentBack(3);
    }

    @Test
    void aResumedRunSendsItsStoredReasoningBack() {
        script.then(readNext(), readNext(), readNext(), say("Done."));
        crashAtThirdTicket.set(true);
        String id = start(builder -> builder.agents(agent("worker", ""))).run("worker");
        assertThatThrownBy(test.clock()::runDue).isInstanceOf(Crash.class);

        test.restart();
        test.clock().advance(Duration.ofMinutes(5));

        assertDone(test.runtime().runs().get(id));
        assertThat(script.calls()).isEqualTo(4);
        assertReasoningSentBack(3);
    }

    @Test
    void aConversationGoesOnWhileItsPromptChangesAndItsOldTurnsFallAway() {
        script.thenAlways(turn -> turn.answers().isEmpty() ? readNext() : say("About " + turn.input()));
        AgentRuntime runtime = start(builder -> builder.agents(agent("reception", ""), agent("staff-assistant", ""))
                .conversation(
                        "reception",
                        ConversationHost.preset().history(4, 24_000).build()));

        for (int i = 0; i < 8; i++) {
            Turn turn = Turn.of("reception", new Contact("whatsapp", "ana"), "question " + i)
                    .withSlots(Map.of("topic", "topic " + i / 3));
            assertThat(runtime.converse(turn).text()).isEqualTo("About question " + i);
        }

        assertThat(script.lastTurn().answersOf("read_ticket")).hasSize(5);
        assertThat(reasoningSentBack() > 0).isEqualTo(client.carriesReasoning());
    }

    @Test
    void aRunGoesOnAfterItsHistoryIsTrimmed() {
        script.then(readNext(), readNext(), readNext(), readNext(), failWith(Kind.CONTEXT_TOO_LONG));
        script.then(readNext(), readNext(), say("Done."));
        start(builder -> builder.agents(agent("worker", "")));

        assertDone(test.run("worker"));

        assertThat(script.lastTurn().answersOf("read_ticket"))
                .extracting(ToolAnswer::content)
                .containsExactly("ticket 3", "ticket 4", "ticket 5", "ticket 6");
        assertThat(reasoningSentBack() >= 2).isEqualTo(client.carriesReasoning());
    }

    @Test
    void everyOtherClientCanTakeOverInMidRunAndHandBack() {
        script.thenAlways(turn -> turn.index() < 4 ? readNext() : say("Done."));
        ChatModel first = model(client);
        ChatModel failingEveryOtherTurn = request -> {
            if (request.messages().stream()
                                    .filter(Message.Assistant.class::isInstance)
                                    .count()
                            % 2
                    == 1) {
                throw new ModelException(Kind.PASSING, "overloaded", Duration.ofDays(1), null);
            }
            return first.chat(request);
        };
        start(builder -> {
            builder.model("first", failingEveryOtherTurn);
            for (Client partner : partners) {
                builder.model(partner.name(), model(partner))
                        .agents(agent(partner.name(), "model: first\nfallback_model: " + partner.name()));
            }
        });

        for (Client partner : partners) {
            int before = vendor.requests().size();
            assertDone(test.run(partner.name()));
            String fallback = model(partner).name();
            assertThat(vendor.requests().subList(before, vendor.requests().size()))
                    .extracting(request -> request.path("model").asText())
                    .containsExactly(first.name(), fallback, first.name(), fallback, first.name());
        }
    }

    @Test
    void reasoningInTheTextOfAnAnswerReachesNobody() {
        script.then(say("<think>Is it all right?</think>\n{\"ok\":true}"));
        start(builder -> builder.agents(agent("worker", "")));

        Run run = test.run("worker");

        assertDone(run);
        assertThat(run.output().toString()).contains("ok").doesNotContain("think", "all right");
    }

    @Test
    void aSchemaWithAlternativesAtItsRootIsSentAsOneObject() {
        script.then(say("Done."));
        JsonNode schema = Json.parse("""
                {"type": "object", "oneOf": [
                  {"properties": {"page": {"type": "string"}}, "required": ["page"]},
                  {"properties": {"block": {"type": "integer"}}, "required": ["block"]}]}""");

        model(client)
                .chat(HELLO.toBuilder()
                        .tools(List.of(new ToolSpec("open", "Opens.", schema)))
                        .build());

        JsonNode sent = script.lastTurn().request().tools().get(0).inputSchema();
        assertThat(sent.path("properties").fieldNames()).toIterable().containsExactlyInAnyOrder("page", "block");
        assertThat(sent.path("required")).isEmpty();
    }

    @Test
    void aGarbledReplyIsAFailureThatPasses() {
        for (String body : client.wire().garbled()) {
            assertThat(assertThrows(ModelException.class, () -> answeredWith(200, body), body))
                    .as(body)
                    .matches(ModelException::retryable);
        }
    }

    @Test
    void aFilterIsARefusalHoweverItIsTold() throws IOException {
        assertThat(answeredWith(200, client.wire().filtered()).stopReason()).isEqualTo(StopReason.REFUSAL);
        assertThat(answeredWith(400, client.wire().filterError()).stopReason()).isEqualTo(StopReason.REFUSAL);
    }

    @Test
    void aWaitThatIsOnlyInTheBodyIsPassedOn() {
        String body = """
                {"error": {"code": 429, "message": "Quota exceeded.", "status": "RESOURCE_EXHAUSTED", "details": [
                  {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "41s"}]}}""";
        assertThat(assertThrows(ModelException.class, () -> answeredWith(429, body))
                        .retryAfter())
                .contains(Duration.ofSeconds(41));
    }

    @Test
    void anOverflowBehindAGatewayIsNamed() {
        String body = """
                {"error": {"message": "Provider returned error", "code": 400, "metadata": {
                  "raw": "{\\"error\\": {\\"message\\": \\"prompt is too long: 201000 tokens\\"}}"}}}""";
        assertThat(assertThrows(ModelException.class, () -> answeredWith(400, body))
                        .kind())
                .isEqualTo(Kind.CONTEXT_TOO_LONG);
    }

    @Test
    void aPromptThatOllamaCutIsAFailure() {
        assumeTrue(seesFingerprint() && client.wire().fromOllama().isPresent());
        ChatRequest rows = HELLO.toBuilder()
                .messages(List.of(new Message.User("ticket ".repeat(5_000))))
                .build();

        assertThat(assertThrows(
                                ModelException.class,
                                () -> answer(
                                        rows, 200, client.wire().fromOllama().orElseThrow()))
                        .kind())
                .isEqualTo(Kind.CONTEXT_TOO_LONG);
    }

    private ChatReply answeredWith(int status, String body) throws IOException {
        return answer(HELLO, status, body);
    }

    private ChatReply answer(ChatRequest request, int status, String body) throws IOException {
        try (MockWebServer server = new MockWebServer()) {
            server.start(InetAddress.getLoopbackAddress(), 0);
            server.enqueue(new MockResponse.Builder()
                    .code(status)
                    .addHeader("Content-Type", "application/json")
                    .addHeader("Connection", "close")
                    .body(body)
                    .build());
            return client.connect()
                    .apply("http://127.0.0.1:" + server.getPort(), KEY)
                    .chat(request);
        }
    }

    private AgentRuntime start(Consumer<RuntimeBuilder> more) {
        Tool read = Tool.of("read_ticket", "Reads a ticket.", Ticket.class, (ticket, context) -> {
                    if (ticket.id() == 3 && crashAtThirdTicket.getAndSet(false)) {
                        throw new Crash();
                    }
                    return ToolResult.of("ticket " + ticket.id());
                })
                .withEffect(Tool.Effect.NONE);
        return test.start(builder -> more.accept(builder.model(model(client)).tools(read)));
    }

    private ChatModel model(Client any) {
        return any.connect().apply(vendor.anthropicUrl(), KEY);
    }

    private ScriptedReply readNext() {
        return call("read_ticket", Map.of("id", nextTicket.incrementAndGet()));
    }

    private static AgentDefinition agent(String slug, String more) {
        return AgentFiles.parse(slug + ".md", "---\ntools: [read_ticket]\n" + more + "\n---\nRead the tickets.\n");
    }

    private static void assertDone(Run run) {
        assertThat(run.status()).as(run.toString()).isEqualTo(RunStatus.SUCCEEDED);
    }

    private void assertReasoningSentBack(int turns) {
        assertThat(reasoningSentBack()).isEqualTo(client.carriesReasoning() ? turns : 0);
    }

    private long reasoningSentBack() {
        List<JsonNode> requests = vendor.requests();
        return SIGNED.matcher(requests.get(requests.size() - 1).toString())
                .results()
                .count();
    }
}
