package dev.watchpost.it.guards;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.llm.AnthropicModel;
import dev.watchpost.llm.OpenAiModel;
import dev.watchpost.mail.EmailTool;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.opentelemetry.OpenTelemetryListener;
import dev.watchpost.run.Run;
import dev.watchpost.salesforce.SalesforceAccountTool;
import dev.watchpost.salesforce.SalesforceCredentials;
import dev.watchpost.slack.SlackNotifier;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.TestRuntime;
import dev.watchpost.tools.AlertTools;
import dev.watchpost.web.WebHandler;
import dev.watchpost.web.WebRequest;
import dev.watchpost.web.WebResponse;
import dev.watchpost.web.WebhookIntake;
import dev.watchpost.web.WebhookSources;
import dev.watchpost.web.console.ConsoleUser;
import dev.watchpost.web.console.OperatorConsole;
import dev.watchpost.web.console.TokenAuthenticator;
import dev.watchpost.webhook.WebhookSource;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SimpleSpanProcessor;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Uses every kind of secret against servers that quote it back, in a JVM that logs at debug level and prints every
 * exception, object, span and reply of the console that it meets. Neither that output nor the store may hold one.
 */
@Tag("slow")
class SecretsTest {
    // Letters and underscores, so that each could pass for an error code.
    private static final String MODEL_KEY = "madeup_modelkey";
    private static final String SLACK_TOKEN = "madeup_slacktoken";
    private static final String SMTP_PASSWORD = "madeup_smtppassword";
    private static final String CLIENT_SECRET = "madeup_clientsecret";
    private static final String ACCESS_TOKEN = "madeup_accesstoken";
    private static final String CONSOLE_TOKEN = "madeup_consoletoken";
    private static final List<String> SECRETS = List.of(
            MODEL_KEY,
            SLACK_TOKEN,
            SMTP_PASSWORD,
            CLIENT_SECRET,
            ACCESS_TOKEN,
            CONSOLE_TOKEN,
            Senders.SECRET,
            Senders.STANDARD_SECRET);

    @Test
    void noSecretIsLoggedThrownPrintedTracedOrStored(@TempDir Path folder) throws Exception {
        String output = ChildJvm.run(Child.class, folder, "-Dorg.slf4j.simpleLogger.defaultLogLevel=debug");
        StringBuilder store = new StringBuilder();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file :
                    files.filter(path -> path.toString().contains("state.db")).toList()) {
                store.append(Files.readString(file, ISO_8859_1));
            }
        }

        assertThat(List.of("DEBUG", "ModelException", "execute_tool send_email", "Slack answered"))
                .allMatch(output::contains);
        assertThat(List.of(
                        "Refused [hidden]",
                        "refused the login",
                        "did not accept the query",
                        "Slack answered",
                        "bad signature"))
                .allMatch(text -> store.indexOf(text) >= 0);
        assertThat(Stream.concat(output.lines(), store.toString().lines()))
                .filteredOn(line -> SECRETS.stream().anyMatch(line::contains))
                .isEmpty();
    }

    static final class Child {
        private Child() {}

        public static void main(String[] args) throws IOException {
            try (EchoServers echo = new EchoServers()) {
                TestRuntime test = TestRuntime.at(Senders.NOW).on(JdbcStore.sqlite(Path.of(args[0], "state.db")));
                int ticket = 0;
                for (int status : List.of(200, 302, 400, 401, 500)) {
                    echo.status = status;
                    echo.accessToken = status < 400 ? "" : ACCESS_TOKEN;
                    try (AgentRuntime runtime = start(test, echo, ++ticket)) {
                        WebHandler web = web(runtime);
                        for (String agent : List.of("anthropic", "openai", "scripted")) {
                            Run run = test.run(agent);
                            print(run, runtime.runs().steps(run.id()));
                            assertThat(ask(web, "GET", "/api/runs/" + run.id(), Map.of(), ""))
                                    .isEqualTo(200);
                        }
                        test.clock().advance(Duration.ofSeconds(10));
                        assertThat(ask(web, "GET", "/api/alerts", Map.of(), "")).isEqualTo(200);
                        requests(web);
                    }
                }
                assertThat(echo.echoed).contains(MODEL_KEY, SLACK_TOKEN, SMTP_PASSWORD, CLIENT_SECRET, ACCESS_TOKEN);
            }
            printFailure(() -> OpenAiModel.builder().apiKey(MODEL_KEY + "\nmore"));
            printFailure(() -> OpenAiModel.builder().baseUrl("https://user:" + MODEL_KEY + "@localhost"));
            printFailure(() -> SlackNotifier.builder().token(SLACK_TOKEN + " more"));
            printFailure(() -> WebhookSources.standard(Senders.SECRET));
            printFailure(() -> TokenAuthenticator.builder().token(CONSOLE_TOKEN + " more", ConsoleUser.viewer("a")));
        }

        private static AgentRuntime start(TestRuntime test, EchoServers echo, int ticket) {
            var anthropic = AnthropicModel.builder()
                    .baseUrl(echo.url())
                    .apiKey(MODEL_KEY)
                    .model("a");
            var openAi = OpenAiModel.builder()
                    .baseUrl(echo.url() + "/v1")
                    .apiKey(MODEL_KEY)
                    .model("o");
            var slack = SlackNotifier.builder().token(SLACK_TOKEN).baseUrl(echo.url());
            var credentials = SalesforceCredentials.of(echo.url(), "app", CLIENT_SECRET);
            var salesforce = SalesforceAccountTool.builder(tenant -> Optional.of(credentials));
            var mail = EmailTool.builder()
                    .smtp("localhost", echo.smtpPort())
                    .security(EmailTool.Security.NONE)
                    .login("alerts", SMTP_PASSWORD)
                    .from("alerts@bank.example")
                    .allow("@bank.example");
            print(
                    anthropic,
                    openAi,
                    slack,
                    slack.build(),
                    credentials,
                    salesforce,
                    salesforce.build(),
                    mail,
                    mail.build());
            for (ChatModel model : List.of(anthropic.build(), openAi.build())) {
                print(model);
                printFailure(() -> model.chat(ChatRequest.builder()
                        .messages(List.of(new Message.User("Hi")))
                        .build()));
            }
            ScriptedModel scripted = ScriptedModel.of(
                    call("salesforce_account", Map.of("name", "A"))
                            .andCall("send_email", Map.of("to", List.of("a@bank.example"), "subject", "Hi", "body", ""))
                            .andCall(
                                    "alert_conversation",
                                    Map.of("conversationId", ticket, "tag", "urgent", "title", "Hi")),
                    say("Done."));
            OpenTelemetrySdk traces = OpenTelemetrySdk.builder()
                    .setTracerProvider(SdkTracerProvider.builder()
                            .addSpanProcessor(SimpleSpanProcessor.create(new PrintedSpans()))
                            .build())
                    .build();
            return test.start(builder -> builder.model(scripted)
                    .model("anthropic", anthropic.build())
                    .model("openai", openAi.build())
                    .notifier(slack.build())
                    .listener(OpenTelemetryListener.of(traces).withContent())
                    .tools(AlertTools.create())
                    .tools(salesforce.build(), mail.build())
                    .agents(
                            agent("anthropic").model("anthropic").build(),
                            agent("openai").model("openai").build(),
                            agent("scripted")
                                    .tools("salesforce_account", "send_email", "alert_conversation")
                                    .build()));
        }

        private static AgentDefinition.Builder agent(String slug) {
            return AgentDefinition.builder(slug).channel("#alerts").instructions("Work.");
        }

        private static WebHandler web(AgentRuntime runtime) {
            var tokens = TokenAuthenticator.builder().token(CONSOLE_TOKEN, ConsoleUser.operator("on-call"));
            WebhookIntake.Builder intake = WebhookIntake.builder();
            for (WebhookSource source : Senders.SOURCES) {
                intake.endpoint("s" + Senders.SOURCES.indexOf(source), source, runtime);
            }
            print(tokens, tokens.build(), intake, Senders.SOURCES);
            return intake.build()
                    .or(OperatorConsole.builder(runtime)
                            .authenticator(tokens.build())
                            .build());
        }

        /** A sender that is set up wrongly puts the secret where the signature belongs. */
        private static void requests(WebHandler web) throws IOException {
            String body = "{\"source\":\"a\",\"payload\":{}}";
            Map<String, String> mistaken = Senders.headers("push", body);
            mistaken.replaceAll((name, value) -> name.matches("(?i).*signature.*") ? Senders.SECRET : value);
            for (int source = 0; source < Senders.SOURCES.size(); source++) {
                assertThat(ask(web, "POST", "/webhooks/s" + source, Senders.headers("push", body), body))
                        .isIn(200, 400);
                assertThat(ask(web, "POST", "/webhooks/s" + source, mistaken, body))
                        .isEqualTo(401);
            }
            assertThat(ask(web, "POST", "/api/session", Map.of(), "{\"token\":\"" + CONSOLE_TOKEN + "\"}"))
                    .isEqualTo(204);
            assertThat(ask(web, "POST", "/api/session", Map.of(), "{\"token\":\"" + CONSOLE_TOKEN + "x\"}"))
                    .isEqualTo(401);
        }

        private static int ask(WebHandler web, String method, String path, Map<String, String> more, String body)
                throws IOException {
            Map<String, List<String>> headers = new HashMap<>();
            headers.put("Authorization", List.of("Bearer " + CONSOLE_TOKEN));
            headers.put("Content-Type", List.of("application/json"));
            more.forEach((name, value) -> headers.put(name, List.of(value)));
            WebRequest request =
                    WebRequest.of(method, path, null, headers, new ByteArrayInputStream(body.getBytes(UTF_8)));
            WebResponse response = web.handle(request).orElseThrow();
            print(request, response.headers());
            response.body().writeTo(System.out);
            return response.status();
        }

        private static void print(Object... objects) {
            System.out.println(List.of(objects));
        }

        private static void printFailure(ThrowingCallable failing) {
            catchThrowable(failing).printStackTrace(System.out);
        }
    }

    private static final class PrintedSpans implements SpanExporter {
        @Override
        public CompletableResultCode export(Collection<SpanData> spans) {
            spans.forEach(System.out::println);
            return flush();
        }

        @Override
        public CompletableResultCode flush() {
            return CompletableResultCode.ofSuccess();
        }

        @Override
        public CompletableResultCode shutdown() {
            return flush();
        }
    }
}
