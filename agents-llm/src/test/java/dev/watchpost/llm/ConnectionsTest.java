package dev.watchpost.llm;

import static dev.watchpost.llm.CannedServer.HELLO;
import static dev.watchpost.llm.CannedServer.asking;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.ModelException.Kind;
import java.net.InetAddress;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.SocketEffect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What may have changed between two calls: the connection, and the credentials. */
class ConnectionsTest {
    private static final String OK =
            "{\"choices\":[{\"message\":{\"content\":\"OK\"}}],\"content\":[],\"stop_reason\":\"end_turn\"}";

    @RegisterExtension
    final CannedServer server = new CannedServer();

    @Test
    void aServerThatClosesIdleConnectionsUnannouncedAnswersEachCallOnce() throws Exception {
        try (MockWebServer closing = new MockWebServer()) {
            closing.start(InetAddress.getLoopbackAddress(), 0);
            ChatModel model =
                    server.openAi().baseUrl(closing.url("/v1").toString()).build();

            for (int call = 0; call < 3; call++) {
                closing.enqueue(new MockResponse.Builder()
                        .body(OK)
                        .onResponseEnd(SocketEffect.ShutdownConnection.INSTANCE)
                        .build());
                assertThat(model.chat(asking(HELLO)).message().text()).isEqualTo("OK");
            }

            assertThat(closing.getRequestCount()).isEqualTo(3);
        }
    }

    @Test
    void suppliersAreAskedForEachRequestAndWhatTheyGaveIsNeverQuoted() throws Exception {
        AtomicReference<String> token = new AtomicReference<>("first-token");
        ChatModel model = server.openAi()
                .apiKey(token::get)
                .header("X-Gateway", () -> "via-" + token)
                .build();
        server.answer(200, OK);
        server.answer(403, "{\"error\":{\"message\":\"Denied second-token via-second-token\"}}");

        model.chat(asking(HELLO));
        token.set("second-token\n");
        ModelException denied = assertThrows(ModelException.class, () -> model.chat(asking(HELLO)));

        assertThat(server.nextRequest().getHeaders().get("Authorization")).isEqualTo("Bearer first-token");
        assertThat(server.nextRequest().getHeaders().get("X-Gateway")).isEqualTo("via-second-token");
        assertThat(denied).hasMessageEndingWith("Denied [hidden] [hidden]");
    }

    @Test
    void aBearerTokenCanStandInForAnthropicsKey() throws Exception {
        server.answer(200, OK);

        AnthropicModel.builder()
                .baseUrl(server.url("/"))
                .model("any")
                .header("Authorization", () -> "Bearer entra")
                .build()
                .chat(asking(HELLO));

        assertThat(server.nextRequest().getHeaders().names())
                .contains("Authorization")
                .doesNotContain("x-api-key");
    }

    @Test
    void aTokenThatExpiredOnItsWayPassesAndOneThatStaysDoesNot() {
        Iterator<String> tokens = List.of("old", "new", "new", "new").iterator();
        ChatModel model = server.anthropic().apiKey(tokens::next).build();
        server.answer(401, "");
        server.answer(401, "");

        assertThat(assertThrows(ModelException.class, () -> model.chat(asking(HELLO)))
                        .kind())
                .isEqualTo(Kind.PASSING);
        assertThat(assertThrows(ModelException.class, () -> model.chat(asking(HELLO)))
                        .kind())
                .isEqualTo(Kind.PERMANENT);
    }

    @Test
    void aSupplierThatFailsSendsNothingAndIsNotQuoted() {
        ChatModel model = server.openAi()
                .apiKey(() -> {
                    throw new IllegalStateException("client secret hunter2");
                })
                .build();

        assertThat(assertThrows(ModelException.class, () -> model.chat(asking(HELLO))))
                .hasMessage("the supplier of apiKey threw java.lang.IllegalStateException")
                .hasNoCause()
                .matches(ModelException::retryable);
        assertThat(server.requestCount()).isZero();
    }
}
