package dev.watchpost.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ServeCommandTest {
    private static final String TOKEN = "test-token-of-the-console";

    @Test
    void servesTheConsoleWithTheDeskPlayingAndStopsCleanly() throws Exception {
        var out = new StringWriter();
        var environment = new Environment(
                Map.of("WATCHPOST_CONSOLE_TOKEN", TOKEN),
                InputStream.nullInputStream(),
                new PrintWriter(out),
                new PrintWriter(new StringWriter()),
                InstantSource.system(),
                false);
        var status = new FutureTask<>(() -> Demo.run(environment, "serve", "--port", "0", "--json"));
        var serving = new Thread(status);
        serving.start();
        try {
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> out.toString().contains("\"type\":\"alert\"") || status.isDone());
            String url = new ObjectMapper()
                    .readTree(out.toString().lines().findFirst().orElseThrow())
                    .get("url")
                    .asText();

            assertThat(url).startsWith("http://127.0.0.1:");
            assertThat(send(HttpRequest.newBuilder(URI.create(url + "api/alerts")))
                            .statusCode())
                    .isEqualTo(401);
            assertThat(send(HttpRequest.newBuilder(URI.create(url + "webhooks/events"))
                                    .POST(HttpRequest.BodyPublishers.ofString("{}")))
                            .statusCode())
                    .isEqualTo(401);
            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(send(HttpRequest.newBuilder(URI.create(url + "api/approvals"))
                                            .header("Authorization", "Bearer " + TOKEN))
                                    .body())
                            .contains("[scripted] You can now export"));
            HttpRequest.Builder message = HttpRequest.newBuilder(URI.create(url + "api/agents/reception/playground"))
                    .headers("Authorization", "Bearer " + TOKEN, "Content-Type", "application/json")
                    .POST(HttpRequest.BodyPublishers.ofString(
                            "{\"channel\": \"whatsapp\", \"text\": \"I lost my card\"}"));
            assertThat(send(message).body())
                    .contains("\"reply\":\"[scripted] ", "\"case\":\"cards\",\"branch\":\"lost\"");
            assertThatABacktestSeesTheLogsPast(url);
        } finally {
            serving.interrupt();
        }
        assertThat(status.get(1, TimeUnit.MINUTES)).isZero();
        assertThat(out.toString()).contains("\"type\":\"summary\"").doesNotContain(TOKEN);
    }

    @Test
    void aWeakTokenOrAnImpossiblePortIsBadInput() {
        Invocation weak = Invocation.with(Map.of("WATCHPOST_CONSOLE_TOKEN", "hunter2"), "serve", "--port", "0");
        assertThat(weak.status()).isEqualTo(2);
        assertThat(weak.err()).contains("WATCHPOST_CONSOLE_TOKEN: must be 16").doesNotContain("hunter2");

        assertThat(Invocation.of("serve", "--port", "70000").err()).contains("--port: cannot listen on 70000");
    }

    private static void assertThatABacktestSeesTheLogsPast(String url) throws Exception {
        send(signedIn(url + "api/agents/ownership-watcher/backtests?days=7").POST(HttpRequest.BodyPublishers.noBody()));
        await().atMost(Duration.ofMinutes(1))
                .until(() -> !send(signedIn(url + "api/experiment")).body().contains("running"));

        JsonNode report = new ObjectMapper()
                .readTree(send(signedIn(url + "api/backtests")).body())
                .at("/items/0");
        assertThat(report.path("events").asInt())
                .as("more than the ten rows that arrive live")
                .isGreaterThan(10);
        assertThat(report.at("/tried/alerts").asInt()).isPositive();
        assertThat(report.path("warnings")).isEmpty();
    }

    private static HttpRequest.Builder signedIn(String address) {
        return HttpRequest.newBuilder(URI.create(address)).header("Authorization", "Bearer " + TOKEN);
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
    }
}
