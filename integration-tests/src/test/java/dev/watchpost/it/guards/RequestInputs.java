package dev.watchpost.it.guards;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.JsonLimits;
import dev.watchpost.operations.AuditEntry;
import dev.watchpost.slack.SocketEnvelopes;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import dev.watchpost.web.WebRequest;
import dev.watchpost.web.WebResponse;
import dev.watchpost.web.console.Authenticator;
import dev.watchpost.web.console.ConsoleUser;
import dev.watchpost.web.console.OperatorConsole;
import dev.watchpost.web.console.TokenAuthenticator;
import dev.watchpost.webhook.WebhookReceiver;
import dev.watchpost.webhook.WebhookReply;
import dev.watchpost.webhook.WebhookResult.Outcome;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What must hold of any request that reaches Watchpost. */
final class RequestInputs {
    private static final String TOKEN = "made-up-token-of-the-fuzzer";

    /** Of the one session that {@link #TOKEN} has signed. */
    private static final String SIGNATURE = "1f5603a464e57828dcba12e8742d0899cd852608806f2ef534b1099d1d8b9489";

    private RequestInputs() {}

    /** The first line is sent as every signature, the second as every other header, and the rest as the body. */
    static boolean webhook(String input) {
        String[] parts = (input + "\n\n").split("\n", 3);
        assertThat(Senders.withSignature(parts[0], parts[1], parts[2])).containsOnly(Outcome.UNAUTHENTICATED);
        List<Outcome> signed = Senders.signed(parts[1], parts[2]);
        assertThat(signed).doesNotContain(Outcome.UNAUTHENTICATED);
        return signed.contains(Outcome.ACCEPTED);
    }

    /** While the store is up every envelope is acknowledged, or else Slack would send it again and again. */
    static boolean slackEnvelope(String input) {
        return FuzzedDesk.lend(tenant -> slackEnvelope(input, tenant));
    }

    private static boolean slackEnvelope(String input, FuzzedDesk.Tenant tenant) {
        List<Integer> statuses = new ArrayList<>();
        WebhookReceiver receiver = (endpoint, source, request) -> {
            WebhookReply reply = tenant.scope().receive(endpoint, source, request);
            statuses.add(reply.status());
            return reply;
        };
        assertThat(SocketEnvelopes.isAcknowledged(JsonLimits.parseReply(tenant.fill(input)), receiver))
                .isTrue();
        return statuses.get(0) < 300;
    }

    /** The first line has the method and the address, and the rest is the body. A refusal says why and changes nothing. */
    static boolean consoleRequest(String input) {
        return FuzzedDesk.lend(tenant -> consoleRequest(input, tenant));
    }

    private static boolean consoleRequest(String input, FuzzedDesk.Tenant tenant) {
        String[] parts = (tenant.fill(input) + "\n").split("\n", 2);
        String[] line = (parts[0] + " ").split(" ", 2);
        Page<AuditEntry> before = tenant.scope().operations().audit(Query.all());

        WebResponse response = send(
                request -> Optional.of(ConsoleUser.operator("olga").withTenant(tenant.name())),
                line[0],
                line[1].strip(),
                Map.of("Content-Type", List.of("application/json")),
                parts[1].strip());

        assertThat(response.status()).as(text(response)).isLessThan(500);
        if (response.status() >= 400) {
            assertThat(Json.parse(text(response)).path("detail").asText()).isNotBlank();
            assertThat(tenant.scope().operations().audit(Query.all()).items()).hasSameSizeAs(before.items());
        }
        return response.status() < 400;
    }

    /** Only a session that the token has signed gets in. */
    static boolean sessionCookie(String input) {
        Authenticator tokens = TokenAuthenticator.builder()
                .token(TOKEN, ConsoleUser.viewer("vic"))
                .clock(InstantSource.fixed(Senders.NOW))
                .build();
        int status = send(tokens, "GET", "tools", Map.of("Cookie", List.of(input)), "")
                .status();
        assertThat(status).isIn(input.contains(SIGNATURE) ? List.of(200, 401) : List.of(401));
        return status == 200;
    }

    /** @param address below {@code /api/}, with its query */
    private static WebResponse send(
            Authenticator users, String method, String address, Map<String, List<String>> headers, String body) {
        String[] target = address.split("\\?", 2);
        return OperatorConsole.builder(FuzzedDesk.RUNTIME)
                .authenticator(users)
                .liveStreams(0)
                .backtester((request) -> {
                    throw new InvalidInputException("backtest", "would outlast its input");
                })
                .build()
                .handle(WebRequest.of(
                        method,
                        "/api/" + target[0],
                        target.length > 1 ? target[1] : null,
                        headers,
                        new ByteArrayInputStream(body.getBytes(UTF_8))))
                .orElseThrow();
    }

    private static String text(WebResponse response) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            response.body().writeTo(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toString(UTF_8);
    }
}
