package dev.watchpost.slack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.SendResult;
import dev.watchpost.testkit.LoopbackSlack.Fault;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Locale;
import java.util.function.BinaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ids that have no digit, and tokens that span several workspaces. */
class SlackIdsTest extends SlackTestBase {
    private HttpServer server;

    @AfterEach
    void stopServer() {
        if (server != null) {
            server.stop(0);
        }
    }

    @Test
    void aChannelsIdNeedsNoDigit() throws IOException {
        SlackNotifier other = answering((method, form) -> form.contains("channel=CCYDASBLP")
                ? "{'ok':true,'channel':'CCYDASBLP','ts':'1.2','messages':[]}"
                : "{'ok':false,'error':'channel_not_found'}");
        Notification alert = alertTo("CCYDASBLP").build();

        assertThat(other.send(alert)).isEqualTo(new SendResult.Sent("CCYDASBLP:1.2"));
        assertThat(other.lookUp(alert, NOW)).isEqualTo(new LookUpResult.Absent());
    }

    @ParameterizedTest
    @ValueSource(strings = {"USLACKBOT", "@USLACKBOT"})
    void aPersonsIdNeedsNoDigit(String typed) {
        String direct = slack.addPerson("USLACKBOT");

        assertThat(shown(alertTo(typed).assignee("USLACKBOT")).channel()).isEqualTo(direct);
        assertThat(last().json().toString()).contains("Assigned to <@USLACKBOT>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"CUSTOMERS", "WATCHPOST", "GENERAL"})
    void aNameInCapitalsStillReachesItsChannelAndIsFoundThere(String typed) {
        String id = slack.addChannel(typed.toLowerCase(Locale.ROOT));
        Notification alert = alertTo(typed).build();

        assertThat(notifier.send(alert)).isEqualTo(new SendResult.Sent(id + ":" + last().ts()));
        assertThat(slack.messages()).hasSize(1);
        assertThat(notifier().build().lookUp(alert, NOW)).isEqualTo(new LookUpResult.Found(id + ":" + last().ts()));
    }

    @Test
    void theNameIsNotTriedWhileTheIdIsInDoubt() {
        slack.addChannel("customers");
        slack.failNext(Fault.LOST_REPLY);

        assertThat(notifier.send(alertTo("CUSTOMERS").build())).isInstanceOf(SendResult.Unknown.class);
        assertThat(slack.calls(POST)).hasSize(1);
    }

    @Test
    void anOrganizationsTokenLooksForANameInEachWorkspace() throws IOException {
        Notification alert = alert().build();
        SlackNotifier organization = answering((method, form) -> switch (method) {
            case "auth.teams.list" -> "{'ok':true,'teams':[{'id':'T1'},{'id':'T2'}]}";
            case "conversations.list" ->
                form.contains("team_id=T1")
                        ? "{'ok':true,'channels':[{'id':'C1','name':'twice'}]}"
                        : form.contains("team_id=T2")
                                ? "{'ok':true,'channels':[{'id':'C2','name':'twice'},{'id':'C3','name':'alerts'}]}"
                                : "{'ok':false,'error':'missing_argument'}";
            default -> "{'ok':true,'messages':[{'ts':'1.2','metadata':" + Marks.metadata(alert.id()) + "}]}";
        });

        assertThat(organization.lookUp(alert, NOW)).isEqualTo(new LookUpResult.Found("C3:1.2"));
        assertThat(organization.lookUp(alertTo("#twice").build(), NOW))
                .isEqualTo(new LookUpResult.CannotTell("several workspaces have a #twice; give the channel's id"));
    }

    /** A notifier whose Slack answers each method and form with JSON in single quotes. */
    private SlackNotifier answering(BinaryOperator<String> answer) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                String form = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
                String json = answer.apply(exchange.getRequestURI().getPath().substring(1), form);
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(json.replace('\'', '"').getBytes(UTF_8));
            }
        });
        server.start();
        return notifier()
                .baseUrl("http://localhost:" + server.getAddress().getPort())
                .build();
    }
}
