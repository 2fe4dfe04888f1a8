package dev.watchpost.llm;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A loopback server that answers with given bytes, and clients that call it. */
final class CannedServer implements BeforeEachCallback, AfterEachCallback {
    static final String KEY = "made-up-key-41d8";
    static final Message HELLO = new Message.User("Hello");

    private final MockWebServer server = new MockWebServer();

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        server.start(InetAddress.getLoopbackAddress(), 0);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        server.close();
    }

    static ChatRequest asking(Message... messages) {
        return ChatRequest.builder()
                .messages(List.of(messages))
                .timeout(Duration.ofSeconds(20))
                .build();
    }

    String url(String path) {
        return server.url(path).toString();
    }

    AnthropicModel.Builder anthropic() {
        return AnthropicModel.builder().baseUrl(url("/")).apiKey(KEY).model("any");
    }

    OpenAiModel.Builder openAi() {
        return OpenAiModel.builder().baseUrl(url("/v1")).apiKey(KEY).model("any");
    }

    void answer(int status, String body, String... headerLines) {
        MockResponse.Builder response =
                new MockResponse.Builder().code(status).body(body).addHeader("Connection: close");
        Arrays.stream(headerLines).forEach(response::addHeader);
        server.enqueue(response.build());
    }

    int requestCount() {
        return server.getRequestCount();
    }

    RecordedRequest nextRequest() throws InterruptedException {
        return server.takeRequest(0, TimeUnit.SECONDS);
    }

    JsonNode nextBody() throws InterruptedException {
        return Json.parse(nextRequest().getBody().utf8());
    }
}
