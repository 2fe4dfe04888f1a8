package dev.watchpost.slack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.doctor.Diagnosis;
import dev.watchpost.testkit.LoopbackSlack;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SlackCheckTest {
    private static List<String> troubles(String url, String token, String frontMatter) {
        return AgentRuntime.builder()
                .notifier(SlackNotifier.builder().baseUrl(url).token(token).build())
                .agents(AgentFiles.parse("a.md", "---\n" + frontMatter + "\n---\nWork.\n"))
                .doctor()
                .run()
                .stream()
                .filter(found -> found.status() != Diagnosis.Status.OK)
                .map(Diagnosis::toString)
                .toList();
    }

    @Test
    void everyPlaceThatAnAgentPostsToIsCheckedAndNothingIsPosted() {
        try (LoopbackSlack slack = LoopbackSlack.start()) {
            slack.addChannel("alerts");
            slack.addPerson("U012AB3CD");

            List<String> troubles = troubles(slack.baseUrl(), LoopbackSlack.TOKEN, """
                    channel: "#alerts"
                    flags: [late]
                    tools: [alert_conversation]
                    alerts:
                      channels: {late: "#gone"}
                      escalate: [{after: 1h, to: U012AB3CD}, {after: 2h, to: U099ZZ9ZZ}, {after: 3h, to: C099ZZ9ZZ}]""");

            assertThat(troubles)
                    .allMatch(trouble -> trouble.startsWith("FAILED"))
                    .satisfiesExactly(
                            trouble -> assertThat(trouble).contains("no channel named #gone"),
                            trouble -> assertThat(trouble).contains("U099ZZ9ZZ", "user_not_found"),
                            trouble -> assertThat(trouble).contains("C099ZZ9ZZ", "channel_not_found"));
            assertThat(slack.messages()).isEmpty();
            assertThat(troubles(slack.baseUrl(), "xoxb-revoked", "channel: alerts"))
                    .singleElement()
                    .asString()
                    .contains("invalid_auth", "Bot User OAuth Token")
                    .doesNotContain("revoked");
        }
    }

    @Test
    void aNameInCapitalsIsCheckedAsTheChannelThatItReaches() {
        try (LoopbackSlack slack = LoopbackSlack.start()) {
            slack.addChannel("customers");

            assertThat(troubles(slack.baseUrl(), LoopbackSlack.TOKEN, "channel: CUSTOMERS"))
                    .isEmpty();
            assertThat(slack.calls("conversations.list")).hasSize(1);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            channels:read|C012AB3CD|"ok":true|FAILED|lacks the scope chat:write
            chat:write|U012AB3CD|"ok":true|FAILED|lacks the scope im:write
            chat:write|C012AB3CD|"ok":true,"channel":{"is_archived":true}|FAILED|is archived
            chat:write|C012AB3CD|"ok":true,"channel":{"is_member":false}|FAILED|/invite
            chat:write|C012AB3CD|"ok":false,"error":"not_in_channel"|FAILED|/invite
            chat:write, chat:write.public|C012AB3CD|"ok":true,"channel":{"is_member":false}|WARNING|may post
            chat:write|alerts|"ok":false,"error":"missing_scope","needed":"channels:read"|WARNING|needs channels:read
            """)
    void scopesAndMembership(String scopes, String channel, String reply, String status, String words)
            throws IOException {
        HttpServer slack = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        slack.createContext("/", exchange -> {
            boolean identity = exchange.getRequestURI().getPath().endsWith("auth.test");
            byte[] body = (identity ? "{\"ok\":true,\"bot_id\":\"B1\"}" : "{" + reply + "}").getBytes(UTF_8);
            exchange.getResponseHeaders().set("X-OAuth-Scopes", scopes);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        slack.start();
        try {
            assertThat(troubles("http://localhost:" + slack.getAddress().getPort(), "xoxb-any", "channel: " + channel))
                    .singleElement()
                    .asString()
                    .startsWith(status)
                    .contains(words);
        } finally {
            slack.stop(0);
        }
    }
}
