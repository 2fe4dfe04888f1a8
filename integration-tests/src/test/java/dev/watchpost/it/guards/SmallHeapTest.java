package dev.watchpost.it.guards;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.SendResult;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.llm.AnthropicModel;
import dev.watchpost.llm.OpenAiModel;
import dev.watchpost.memory.AgentMemory;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.ModelException;
import dev.watchpost.routing.RoutingConfig;
import dev.watchpost.routing.RoutingHost;
import dev.watchpost.run.Run;
import dev.watchpost.run.Step;
import dev.watchpost.salesforce.SalesforceAccountTool;
import dev.watchpost.salesforce.SalesforceCredentials;
import dev.watchpost.slack.SlackMarkup;
import dev.watchpost.slack.SlackNotifier;
import dev.watchpost.testkit.FakeToolContext;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.testkit.TestRuntime;
import dev.watchpost.tools.GuardedSql;
import dev.watchpost.tools.MemoryTools;
import dev.watchpost.tools.internal.sql.Dialect;
import dev.watchpost.trigger.Condition;
import dev.watchpost.trigger.Event;
import dev.watchpost.web.WebHandler;
import dev.watchpost.web.WebRequest;
import dev.watchpost.web.WebhookIntake;
import dev.watchpost.web.WebhookSources;
import dev.watchpost.web.console.OperatorConsole;
import dev.watchpost.webhook.WebhookRequest;
import dev.watchpost.webhook.WebhookResult.Outcome;
import dev.watchpost.workflow.WorkflowFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Input past each stated limit, and input within them that is built to swell, in a JVM with a heap of 256 MiB. */
@Tag("slow")
class SmallHeapTest {
    @Test
    void whatIsPastALimitIsRefused(@TempDir Path folder) throws Exception {
        assertThat(ChildJvm.run(
                        Child.class, folder, "-Xmx256m", "-XX:+ExitOnOutOfMemoryError", "-Dfile.encoding=ISO-8859-1"))
                .contains("all refused");
    }

    static final class Child {
        private Child() {}

        public static void main(String[] args) throws IOException {
            hugeFile(Path.of(args[0]));
            yamlStructure();
            yamlAliases();
            longPaths();
            manyMistakes();
            conditions();
            routing();
            sql();
            markdownLinks();
            markdownShapes();
            requests();
            toolArguments();
            endlessReplies();
            swellingReplies();
            aSignatureHoldsUnderAnyDefaultCharset();
            System.out.println("all refused");
        }

        static void hugeFile(Path folder) throws IOException {
            Path file = folder.resolve("huge.md");
            try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
                sparse.setLength(300L << 20);
            }
            refused(() -> AgentFiles.load(file), "larger than 1000000 bytes");
            refused(() -> WorkflowFiles.load(file), "larger than 1000000 bytes");
        }

        static void yamlStructure() {
            refusedYaml("name: " + "[".repeat(900_000), "32");
            refusedYaml("- ".repeat(400_000), "32");
            refusedYaml("name: [" + "?,".repeat(490_000) + "]", "more than 100000 values");
        }

        static void yamlAliases() {
            refusedYaml(laughs(9, 9), "aliases");
            refusedYaml(laughs(24, 2), "more than 100000 values");
            refusedYaml("name: &a [*a]", "levels deep");
            refusedYaml("name: &a " + "x".repeat(500_000) + "\ntools: [" + "*a,".repeat(90_000) + "]", "aliases");
        }

        static void longPaths() {
            String key = "{" + "ж".repeat(80) + ": ";
            refusedYaml("a: " + key.repeat(29) + "[" + "1,".repeat(99_000) + "]" + "}".repeat(29), "unknown key");
        }

        static void manyMistakes() {
            refusedYaml(
                    "triggers:\n" + ("- {cron: 0 9 * * *, zone: " + "x".repeat(12) + "}\n").repeat(5_000),
                    "stopped after 100 problems");
        }

        static void conditions() {
            refused(() -> Condition.of(Json.parse("{\"a\":".repeat(100) + "1" + "}".repeat(100))), "levels deep");
            String fields =
                    IntStream.range(0, 90_000).mapToObj(i -> "\"f" + i + "\":1").collect(joining(",", "{", "}"));
            String path = "{\"" + "a.".repeat(99) + "a\":";
            refused(() -> Condition.of(Json.parse(path.repeat(30) + fields + "}".repeat(30))), "longer than 200");
        }

        static void routing() {
            String document = "{\"version\":1,\"cases\":[" + "{},".repeat(90_000) + "{}]}";
            refused(() -> RoutingConfig.fromJson(Json.parse(document), RoutingHost.preset()), "the limit is 20");
        }

        static void sql() {
            refused(
                    () -> GuardedSql.of("SELECT " + "1+".repeat(5_000_000) + "1", Dialect.POSTGRESQL),
                    "longer than 20000");
            refused(
                    () -> GuardedSql.of("SELECT " + "(".repeat(9_000) + "1" + ")".repeat(9_000), Dialect.POSTGRESQL),
                    "more than 32 deep");
            refused(() -> GuardedSql.of("SELECT " + "CASE WHEN ".repeat(1_900), Dialect.POSTGRESQL), "The query");
        }

        static void markdownLinks() {
            String definition = "[a]: https://desk.example/" + "x".repeat(1_900) + "\n\n";
            assertThat(shownLength(definition + "[a] ".repeat(40_000))).isBetween(120_000L, 200_000L);
        }

        static void markdownShapes() {
            String table = "|a".repeat(5_000) + "\n" + "|-".repeat(5_000) + "\n" + "|b\n".repeat(5_000);
            assertThat(shownLength(table)).isBetween(30_000L, 100_000L);
            assertThat(shownLength("- a\n".repeat(250_000))).isBetween(900_000L, 1_100_000L);
        }

        static void requests() {
            TestRuntime test = TestRuntime.at(Senders.NOW);
            try (AgentRuntime runtime = test.start(builder -> {})) {
                WebHandler web = WebhookIntake.builder()
                        .endpoint("events", Senders.SOURCES.get(0), runtime)
                        .build()
                        .or(OperatorConsole.builder(runtime).build());
                InputStream endless = new InputStream() {
                    @Override
                    public int read() {
                        return '[';
                    }

                    @Override
                    public int read(byte[] bytes, int offset, int length) {
                        return length;
                    }
                };
                for (String path : List.of("/webhooks/events", "/api/session")) {
                    WebRequest request = WebRequest.of(
                            "POST", path, null, Map.of("Content-Type", List.of("application/json")), endless);
                    assertThat(web.handle(request).orElseThrow().status())
                            .as(path)
                            .isEqualTo(413);
                }
                assertThat(Senders.signed("push", "{\"a\":".repeat(200_000))).containsOnly(Outcome.INVALID);
                refused(() -> runtime.publish(Event.of("big", Map.of("text", "x".repeat(10 << 20)))), "1 MiB");
                assertThat(runtime.memory("any")
                                .create("op", AgentMemory.NOTES + "a.md", "x".repeat(10 << 20))
                                .detail())
                        .contains("may have 2000");
            }
        }

        static void toolArguments() {
            String arguments = "{\"path\":[" + "{},".repeat(2_700_000) + "{}]}";
            ScriptedModel model =
                    ScriptedModel.of(ScriptedReply.call("memory_view", arguments), ScriptedReply.say("Done."));
            TestRuntime test = TestRuntime.at(Senders.NOW);
            AgentDefinition agent = AgentDefinition.builder("reader")
                    .instructions("Read.")
                    .tools("memory")
                    .build();
            try (AgentRuntime runtime = test.start(
                    builder -> builder.model(model).tools(MemoryTools.create()).agents(agent))) {
                Run run = test.run("reader");
                assertThat(runtime.runs().steps(run.id()).stream()
                                .filter(step -> step.kind() == Step.Kind.TOOL)
                                .map(step -> step.output().asText()))
                        .singleElement()
                        .asString()
                        .contains("was not run");
            }
        }

        static void endlessReplies() throws IOException {
            withReply(
                    "{\"content\":[",
                    " ".repeat(1 << 16),
                    Integer.MAX_VALUE,
                    "",
                    url -> everyClientGivesUp(url, "more than 8388608 bytes"));
        }

        /** Each is under every client's limit in bytes, or the models', and is a tree of many times that size. */
        static void swellingReplies() throws IOException {
            withReply(
                    "{\"content\":[",
                    "{},".repeat(1_000),
                    2_790,
                    "{}]}",
                    url -> everyClientGivesUp(url, "not with a model's reply"));
            withReply(
                    "{\"content\":",
                    "[",
                    126,
                    "]".repeat(126) + "}",
                    url -> everyClientGivesUp(url, "not with a model's reply"));
        }

        static void aSignatureHoldsUnderAnyDefaultCharset() {
            WebhookRequest request = WebhookRequest.of(
                    Map.of(
                            "X-GitHub-Event",
                            "push",
                            "X-Hub-Signature-256",
                            "sha256=162c105279b86234a6059dfe6c6f409cb2ef64abb32a37c81694327d441530ce"),
                    "{\"t\": \"café 🚨\"}".getBytes(UTF_8));
            assertThat(WebhookSources.gitHub("test-secret")
                            .read(request, Senders.NOW)
                            .events())
                    .extracting(event -> event.payload().path("t").asText())
                    .containsExactly("café 🚨");
        }

        private static void everyClientGivesUp(String url, String modelsSay) {
            ChatRequest request = ChatRequest.builder()
                    .messages(List.of(new Message.User("Hello")))
                    .build();
            for (ChatModel model : List.of(
                    AnthropicModel.builder()
                            .baseUrl(url)
                            .apiKey("made-up")
                            .model("m")
                            .build(),
                    OpenAiModel.builder().baseUrl(url).model("m").build())) {
                assertThatThrownBy(() -> model.chat(request))
                        .isInstanceOf(ModelException.class)
                        .hasMessageContaining(modelsSay);
            }
            Notification alert = Notification.builder(Notification.Kind.ALERT, "n1", "acme", "#alerts")
                    .title("Hi")
                    .build();
            assertThat(SlackNotifier.builder()
                            .token("made-up")
                            .baseUrl(url)
                            .build()
                            .send(alert))
                    .isInstanceOf(SendResult.Unknown.class);
            var salesforce = SalesforceAccountTool.builder(
                            tenant -> Optional.of(SalesforceCredentials.of(url, "app", "made-up")))
                    .build();
            assertThat(FakeToolContext.builder()
                            .build()
                            .call(salesforce, "{\"name\":\"A\"}")
                            .error())
                    .isTrue();
        }

        /** Serves a body that is small on the wire, since it is compressed. */
        private static void withReply(String start, String middle, int times, String end, Consumer<String> client)
                throws IOException {
            HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
            server.createContext("/", exchange -> {
                exchange.getRequestBody().readAllBytes();
                exchange.getResponseHeaders().set("Content-Encoding", "gzip");
                exchange.sendResponseHeaders(200, 0);
                try (OutputStream out = new GZIPOutputStream(exchange.getResponseBody(), true)) {
                    out.write(start.getBytes(UTF_8));
                    for (int i = 0; i < times; i++) {
                        out.write(middle.getBytes(UTF_8));
                        out.flush();
                    }
                    out.write(end.getBytes(UTF_8));
                }
            });
            server.start();
            try {
                client.accept("http://localhost:" + server.getAddress().getPort());
            } finally {
                server.stop(0);
            }
        }

        private static long shownLength(String markdown) {
            return SlackMarkup.messages(markdown, 9_000).stream()
                    .flatMap(List::stream)
                    .mapToLong(String::length)
                    .sum();
        }

        private static String laughs(int levels, int width) {
            return IntStream.range(0, levels)
                    .mapToObj(i -> "a" + (i + 1) + ": &a" + (i + 1) + " [" + ("*a" + i + ",").repeat(width) + "]")
                    .collect(joining("\n", "a0: &a0 [ha]\n", ""));
        }

        private static void refusedYaml(String yaml, String reason) {
            refused(() -> AgentFiles.parse("a.md", "---\n" + yaml + "\n---\nWork."), reason);
            refused(() -> WorkflowFiles.parse("a.yaml", yaml), reason);
        }

        private static void refused(ThrowingCallable input, String reason) {
            assertThatThrownBy(input)
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining(reason)
                    .message()
                    .hasSizeLessThan(100_000);
        }
    }
}
