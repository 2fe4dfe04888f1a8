package dev.watchpost.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.watchpost.AgentRuntime;
import dev.watchpost.slack.SlackWebhooks;
import dev.watchpost.web.JdkHttpHandler;
import dev.watchpost.web.WebhookIntake;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A runtime's request URL for Slack, on loopback, and Slack's side of a button press. */
final class SlackRequestUrl implements AutoCloseable {
    static final String SECRET = "made-up signing secret";

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final AgentRuntime runtime;
    private final HttpServer server;

    SlackRequestUrl(AgentRuntime runtime) throws IOException {
        this.runtime = runtime;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext(
                "/",
                new JdkHttpHandler(WebhookIntake.builder()
                        .endpoint("slack", SlackWebhooks.signedWith(SECRET), runtime)
                        .build()));
        server.start();
    }

    /** Sends a payload that is signed with a secret, and gives the reply's status. */
    int post(String payload, String secret) throws Exception {
        String body = "payload=" + URLEncoder.encode(payload, UTF_8);
        String timestamp = Long.toString(runtime.now().getEpochSecond());
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256"));
        byte[] signature = mac.doFinal(("v0:" + timestamp + ":" + body).getBytes(UTF_8));
        HttpRequest request = HttpRequest.newBuilder(
                        URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/webhooks/slack"))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .header("X-Slack-Request-Timestamp", timestamp)
                .header("X-Slack-Signature", "v0=" + HexFormat.of().formatHex(signature))
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        return client.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
