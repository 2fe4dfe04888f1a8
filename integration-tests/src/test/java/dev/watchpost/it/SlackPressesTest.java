package dev.watchpost.it;

import static dev.watchpost.it.SlackRequestUrl.SECRET;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.AgentRuntime;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.Review;
import dev.watchpost.alert.SubjectDetails;
import dev.watchpost.slack.SlackNotifier;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.LoopbackSlack;
import dev.watchpost.testkit.SlackMessage;
import dev.watchpost.testsupport.SharedData;
import dev.watchpost.tools.BusinessCalendar;
import dev.watchpost.trail.TrailEntry;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Alerts go out to a loopback Slack, and signed presses of their buttons come back over HTTP. */
@NotAboutStorage
class SlackPressesTest extends OnBothDatabases {
    private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");

    private final LoopbackSlack slack = LoopbackSlack.start(test.clock());
    private SlackRequestUrl requestUrl;
    private String leadsMessages;

    @BeforeEach
    void start() throws IOException {
        slack.addChannel("#alerts");
        leadsMessages = slack.addPerson("U1LEAD");
        AgentRuntime runtime = test.start(builder -> builder.notifier(SlackNotifier.builder()
                        .token(LoopbackSlack.TOKEN)
                        .baseUrl(slack.baseUrl())
                        .build())
                .data(new Tickets(folder).urgent(3).data())
                .subjects((tenant, id) ->
                        Optional.of(SubjectDetails.none().withLink(URI.create("https://desk.example/tickets/" + id))))
                .calendar(BusinessCalendar.of(NEW_YORK).withClosedDates(List.of(LocalDate.parse("2026-03-09"))))
                .agents(agent("watcher", "model: none\n" + Tickets.WATCH + """
                        alerts:
                          threads: true
                          escalate:
                            - after: 1 business day
                              to: U1LEAD
                        """)));
        requestUrl = new SlackRequestUrl(runtime);
    }

    @AfterEach
    void stop() {
        requestUrl.close();
        slack.close();
    }

    @Test
    void acrossAWeekendAndAHolidayOnlyTheIgnoredAlertEscalates() throws Exception {
        advanceTo("2026-03-06T15:00"); // A Friday. The clocks go forward on Sunday, and Monday is the holiday.
        test.run("watcher");
        advanceTo("2026-03-06T16:00");
        assertThat(slack.messages())
                .hasSize(3)
                .allSatisfy(message -> assertThat(controls(message))
                        .containsExactly("watchpost_view", "watchpost_resolve", "watchpost_assign"));

        String assign = press(slack.messages().get(0), "watchpost_assign");
        assertThat(requestUrl.post(assign, SECRET)).isEqualTo(200);
        assertThat(requestUrl.post(assign, SECRET)).isEqualTo(200);
        assertThat(requestUrl.post(press(slack.messages().get(1), "watchpost_resolve"), SECRET))
                .isEqualTo(200);
        assertThat(requestUrl.post(press(slack.messages().get(2), "watchpost_resolve"), "another secret"))
                .isEqualTo(401);
        assertThat(slack.calls("chat.update"))
                .as("a press is answered before Slack is called")
                .isEmpty();

        advanceTo("2026-03-10T14:59");
        assertThat(slack.messages()).hasSize(3);
        assertThat(slack.calls("chat.update")).hasSize(2);
        assertThat(slack.messages().get(0).texts()).contains("Assigned to <@U1BO>");
        assertThat(slack.messages().get(1).texts()).contains("*Resolved* by <@U1ANA>");
        assertThat(controls(slack.messages().get(1))).containsExactly("watchpost_view");

        advanceTo("2026-03-10T15:00");
        assertThat(slack.messages()).hasSize(4).last().satisfies(message -> {
            assertThat(message.channel()).isEqualTo(leadsMessages);
            assertThat(message.title()).isEqualTo("No owner after 1 business day: Urgent: Ticket 3");
        });

        advanceTo("2026-03-24T15:00");
        assertThat(slack.messages()).hasSize(4);
        assertThat(trail(1)).containsOnlyOnce(TrailEntry.Outcome.ASSIGNED).doesNotContain(TrailEntry.Outcome.ESCALATED);
        assertThat(trail(3)).containsOnlyOnce(TrailEntry.Outcome.ESCALATED);
    }

    @Test
    void aReplyInAThreadIsFoundThereWhenSlacksAnswerIsLost() {
        test.run("watcher");
        test.clock().advance(Duration.ofMinutes(1));
        test.runtime().forgetTags(2);
        slack.failNext("chat.postMessage", LoopbackSlack.Fault.LOST_REPLY);

        test.run("watcher");
        test.clock().advance(Duration.ofMinutes(10));

        assertThat(slack.messages()).hasSize(4);
        assertThat(slack.messages().get(3).threadTs())
                .contains(slack.messages().get(1).ts());
        assertThat(test.runtime().alerts().list(Query.all()).items())
                .allMatch(alert -> alert.state() == DeliveryState.SENT);
    }

    @Test
    void slacksOwnPayloadsAreAnsweredAndOneThatNamesOurButtonIsApplied() throws Exception {
        test.run("watcher");
        for (String name : List.of("message-1", "message-2", "message_attachment", "view")) {
            assertThat(requestUrl.post(recorded(name).toString(), SECRET))
                    .as(name)
                    .isEqualTo(200);
        }
        assertThat(test.runtime().alerts().review(1).status()).isEqualTo(Review.Status.UNRESOLVED);

        JsonNode payload = recorded("message-1");
        ((ObjectNode) payload.at("/actions/0"))
                .put("block_id", blockId(slack.messages().get(0)))
                .put("action_id", "watchpost_resolve");
        requestUrl.post(payload.toString(), SECRET);

        assertThat(test.runtime().alerts().review(1).changedBy())
                .contains(payload.at("/user/id").asText());
    }

    private static JsonNode recorded(String name) throws IOException {
        return new ObjectMapper()
                .readTree(SharedData.path("webhooks/slack/block_actions." + name + ".json")
                        .toFile());
    }

    private void advanceTo(String localTime) {
        test.clock()
                .advance(Duration.between(
                        test.clock().instant(),
                        LocalDateTime.parse(localTime).atZone(NEW_YORK).toInstant()));
    }

    private static List<String> controls(SlackMessage message) {
        return message.json().path("blocks").findValuesAsText("action_id");
    }

    private static String blockId(SlackMessage message) {
        return message.json().path("blocks").findValuesAsText("block_id").stream()
                .filter(id -> id.startsWith("watchpost"))
                .findFirst()
                .orElseThrow();
    }

    private static String press(SlackMessage on, String action) {
        return """
                {"type": "block_actions", "user": {"id": "U1ANA"},
                 "actions": [{"block_id": "%s", "action_id": "%s", "selected_user": "U1BO", "action_ts": "%s"}]}""".formatted(blockId(on), action, on.ts());
    }
}
