package dev.watchpost.slack;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.SendResult;
import dev.watchpost.testkit.LoopbackSlack.Fault;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SlackLookUpTest extends SlackTestBase {
    private static final String HISTORY = "conversations.history";

    private Notification lost(Fault fault, Notification.Builder builder) {
        Notification notification = builder.build();
        slack.failNext(fault);
        assertThat(notifier.send(notification)).isInstanceOf(SendResult.Unknown.class);
        return notification;
    }

    private LookUpResult lastIsFound() {
        return new LookUpResult.Found(last().channel() + ":" + last().ts());
    }

    @Test
    void findsALostReplyOnALaterPageFromAProcessThatNeverSawTheChannel() {
        slack.pageSize(2);
        IntStream.range(0, 5).forEach(i -> slack.addPrivateChannel("other-" + i));
        slack.addPrivateChannel("#private");
        Notification alert = lost(Fault.LOST_REPLY, alertTo("#private"));
        LookUpResult found = lastIsFound();
        IntStream.range(0, 6).forEach(i -> send(alertTo("#private")));

        assertThat(notifier().build().lookUp(alert, NOW)).isEqualTo(found);
        assertThat(slack.calls(HISTORY)).hasSize(4);
    }

    @Test
    void aLostRequestIsAbsent() {
        send(alert());

        assertThat(notifier.lookUp(lost(Fault.LOST_REQUEST, alert()), NOW)).isEqualTo(new LookUpResult.Absent());
        assertThat(slack.calls(HISTORY)).hasSize(1);
    }

    @Test
    void allowsForOurClockBeingAhead() {
        assertThat(notifier.lookUp(lost(Fault.LOST_REPLY, alert()), NOW.plusSeconds(240)))
                .isEqualTo(lastIsFound());
    }

    @Test
    void findsADirectMessage() {
        slack.addPerson("U01");

        assertThat(notifier().build().lookUp(lost(Fault.LOST_REPLY, alertTo("U01")), NOW))
                .isEqualTo(lastIsFound());
    }

    @Test
    void findsAReplyInItsThread() {
        String parent = send(alert());
        Notification reply = lost(Fault.LOST_REPLY, alert().thread(parent));

        assertThat(notifier.lookUp(reply, NOW))
                .isEqualTo(new LookUpResult.Found(
                        channel + ":" + last().ts() + ":" + last().threadTs().orElseThrow()));
    }

    @Test
    void findsAReplyWhoseParentIsGone() {
        assertThat(notifier.lookUp(lost(Fault.LOST_REPLY, alert().thread(channel + ":1.000001")), NOW))
                .isEqualTo(lastIsFound());
    }

    @Test
    void followsANameThatPassedToAnotherChannel() {
        send(alert());
        slack.addChannel("#alerts");

        assertThat(notifier.lookUp(lost(Fault.LOST_REPLY, alert()), NOW)).isEqualTo(lastIsFound());
    }

    @Test
    void withoutTheScopeToListChannelsOnlyARememberedOneIsSearched() {
        send(alert());
        Notification alert = lost(Fault.LOST_REQUEST, alert());
        slack.refuseNext("conversations.list", "missing_scope");
        slack.refuseNext("conversations.list", "missing_scope");

        assertThat(notifier.lookUp(alert, NOW)).isEqualTo(new LookUpResult.Absent());
        assertThat(notifier().build().lookUp(alert, NOW)).isInstanceOf(LookUpResult.CannotTell.class);
    }

    @ParameterizedTest
    @EnumSource(value = Fault.class, names = "HANG", mode = EnumSource.Mode.EXCLUDE)
    void aFailedSearchIsNeverAbsent(Fault fault) {
        slack.failNext(HISTORY, fault);

        assertThat(notifier.lookUp(alert().build(), NOW)).isInstanceOf(LookUpResult.Retry.class);
    }

    @Test
    void cannotTellWhereItMayNotRead() {
        slack.refuseNext(HISTORY, "not_in_channel");

        assertThat(notifier.lookUp(alert().build(), NOW).toString())
                .startsWith("CannotTell")
                .contains("invite the app");
        assertThat(notifier.lookUp(alertTo("#gone").build(), NOW))
                .isEqualTo(new LookUpResult.CannotTell("the app can see no channel named #gone"));
    }

    @Test
    void theBlockIdServesWhereMetadataWasDropped() {
        Notification alert = alert().build();
        ObjectNode message =
                shown(alert.toBuilder()).json().<ObjectNode>deepCopy().without("metadata");

        assertThat(Marks.isOn(message, alert.id())).isTrue();
        assertThat(Marks.isOn(message, "another")).isFalse();
    }

    @Test
    void anotherBotsCopyIsNotOurMessage() throws IOException {
        Notification alert = alertTo(channel).build();
        ObjectNode ours = shown(alert.toBuilder()).json().deepCopy();
        ObjectNode copy = ours.deepCopy().put("bot_id", "B2").put("ts", "9.000009");
        String ourBot = ours.path("bot_id").asText();

        assertThat(lookUpAmong(alert, ourBot, List.of(copy))).isInstanceOf(LookUpResult.CannotTell.class);
        assertThat(lookUpAmong(alert, ourBot, List.of(copy, ours))).isEqualTo(lastIsFound());
    }

    @ParameterizedTest
    @ValueSource(strings = {"unknown_method", "no_permission"})
    void theMarkDecidesWhereSlackWillNotNameOurBot(String refusal) {
        Notification alert = lost(Fault.LOST_REPLY, alert());
        slack.failNext("auth.test", Fault.RATE_LIMITED);
        slack.refuseNext("auth.test", refusal);

        assertThat(notifier.lookUp(alert, NOW)).isInstanceOf(LookUpResult.Retry.class);
        assertThat(notifier.lookUp(alert, NOW)).isEqualTo(lastIsFound());
    }

    @Test
    void underRandomFaultsEveryMessageIsPostedExactlyOnce() {
        slack.failRandomly(
                7,
                EnumSet.complementOf(EnumSet.of(Fault.HANG)).stream()
                        .collect(Collectors.toMap(fault -> fault, fault -> 0.06)));
        List<Notification> alerts =
                Stream.generate(() -> alert().build()).limit(60).toList();

        alerts.forEach(this::deliver);

        assertThat(slack.messages())
                .extracting(message -> message.notificationId().orElseThrow())
                .containsExactlyElementsOf(alerts.stream().map(Notification::id).toList());
        assertThat(slack.calls(POST)).hasSizeGreaterThan(alerts.size());
    }

    /** The loopback Slack has one bot, so a server with one answer for both methods stands in. */
    private LookUpResult lookUpAmong(Notification alert, String ourBot, List<ObjectNode> history) throws IOException {
        byte[] answer = ("{\"ok\": true, \"bot_id\": \"" + ourBot + "\", \"messages\": " + history + "}")
                .getBytes(StandardCharsets.UTF_8);
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/api/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, answer.length);
                exchange.getResponseBody().write(answer);
            }
        });
        server.start();
        try {
            String url = "http://localhost:" + server.getAddress().getPort() + "/api/";
            return notifier().baseUrl(url).build().lookUp(alert, NOW);
        } finally {
            server.stop(0);
        }
    }

    private void deliver(Notification alert) {
        for (SendResult sent = notifier.send(alert); !(sent instanceof SendResult.Sent); sent = notifier.send(alert)) {
            assertThat(sent).isNotInstanceOf(SendResult.Rejected.class);
            if (sent instanceof SendResult.Unknown
                    && Stream.generate(() -> notifier.lookUp(alert, NOW))
                                    .filter(result -> !(result instanceof LookUpResult.Retry))
                                    .findFirst()
                                    .orElseThrow()
                            instanceof LookUpResult.Found) {
                return;
            }
        }
    }
}
