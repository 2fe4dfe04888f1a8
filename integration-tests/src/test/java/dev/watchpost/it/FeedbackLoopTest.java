package dev.watchpost.it;

import static dev.watchpost.it.SlackRequestUrl.SECRET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.backtest.eval.EvalSet;
import dev.watchpost.feedback.Precision;
import dev.watchpost.feedback.RatedAlert;
import dev.watchpost.feedback.Rating;
import dev.watchpost.feedback.Trial;
import dev.watchpost.feedback.TrialReport;
import dev.watchpost.feedback.TrialReport.Outcome;
import dev.watchpost.internal.Json;
import dev.watchpost.slack.SlackNotifier;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.EvalAssertions;
import dev.watchpost.testkit.LoopbackSlack;
import dev.watchpost.testkit.SlackMessage;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** From alerts in a loopback Slack, through signed presses of their buttons, to a change that is tried before it is saved. */
@NotAboutStorage
class FeedbackLoopTest extends WithRatings {
    private static final AgentDefinition WATCHER =
            agent("watcher", "min_precision: 80%\nalerts: {feedback: true}\n" + JUDGED);

    private final LoopbackSlack slack = LoopbackSlack.start(test.clock());
    private SlackRequestUrl requestUrl;
    private String operators;
    private int presses;

    @BeforeEach
    void postAlerts() throws IOException {
        slack.addChannel("#alerts");
        operators = slack.addChannel("#ops");
        startAndScan(
                WATCHER,
                builder -> builder.notifier(SlackNotifier.builder()
                        .token(LoopbackSlack.TOKEN)
                        .baseUrl(slack.baseUrl())
                        .build()));
        requestUrl = new SlackRequestUrl(runtime);
    }

    @AfterEach
    void stop() {
        requestUrl.close();
        slack.close();
    }

    @Test
    void feedbackImprovesAnAgentAndStopsARegression() throws Exception {
        for (int ticket = 1; ticket <= 12; ticket++) {
            send(ticket < 4 ? press(ticket, "watchpost_not_useful", "a drill") : press(ticket, "watchpost_useful", ""));
        }
        test.clock().advance(Duration.ofMinutes(1));

        LocalDate day = LocalDate.parse("2026-03-02");
        Precision precision = feedback.precision(day, day).get("watcher");
        assertThat(precision.estimate().orElseThrow().value()).isEqualTo(0.75);
        assertThat(slack.messages())
                .filteredOn(message -> message.channel().equals(operators))
                .extracting(SlackMessage::title)
                .containsExactly("watcher is below its precision of 80%");

        test.clock().advance(Duration.ofDays(40));
        tickets.execute("DELETE FROM tickets");
        assertThat(runtime.runs().steps(test.runs().get(0).id()))
                .as("the transcript")
                .isEmpty();

        AgentDefinition better = told(WATCHER, "Skip drills.");
        TrialReport tried = feedback.tryOut(Trial.of(better));
        assertThat(tried.summary()).isEqualTo("removes 3 of 3 false alerts, loses 0 of 9 useful ones");
        EvalAssertions.assertNoRegression(tried);
        runtime.agents().save(better, 1, "ana");

        Path file = folder.resolve("watcher.jsonl");
        feedback.cases("watcher").orElseThrow().write(file);
        TrialReport worse = feedback.tryOut(
                Trial.of(told(WATCHER, "Skip drills. Skip refunds.")).withCases(EvalSet.load(file)));
        assertThat(worse.entries(Outcome.LOST))
                .extracting(TrialReport.Entry::subject)
                .containsExactly("4");
        assertThatThrownBy(() -> EvalAssertions.assertNoRegression(worse))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("loses 1 of 9 useful ones", "urgent on 4");
        EvalAssertions.assertNoRegression(worse, 1);

        test.clock().advance(Duration.ofMinutes(1));
        assertThat(slack.messages()).as("the trials posted nothing").hasSize(13);
        assertThat(runtime.runs().list(Query.all()).items()).hasSize(1);
    }

    @Test
    void aPersonSeesTheirPressAndCanChangeItAfterTheAlertIsResolved() throws Exception {
        ObjectNode useful = press(1, "watchpost_useful", "typed, then thought better of");
        send(useful);
        send(press(1, "watchpost_resolve", ""));
        test.clock().advance(Duration.ofMinutes(1));
        assertThat(slack.messages().get(0).texts())
                .contains("Ticket 1  ·  Rated: 1 useful, 0 not useful", "Useful", "Not useful")
                .doesNotContain("Resolve");
        assertThat(votes()).extracting(RatedAlert.Vote::reason).containsExactly("");

        ObjectNode entered = press(1, "watchpost_reason", "");
        ((ObjectNode) entered.at("/actions/0")).put("value", " <!channel> a drill ");
        send(entered);
        send(press(1, "watchpost_not_useful", ""));
        send(useful);
        test.clock().advance(Duration.ofMinutes(1));

        assertThat(votes())
                .extracting(RatedAlert.Vote::person, RatedAlert.Vote::rating, RatedAlert.Vote::reason)
                .containsExactly(tuple("U1ANA", Rating.NOT_USEFUL, "<!channel> a drill"));
        assertThat(slack.messages().get(0).texts()).contains("Ticket 1  ·  Rated: 0 useful, 1 not useful");
        assertThat(slack.messages().get(0).mentions()).containsExactly("<@U1ANA>");
    }

    private List<RatedAlert.Vote> votes() {
        return feedback.find(alertOn(1)).orElseThrow().votes();
    }

    /** What Slack sends for a control of the posted message, while its field for a reason holds this text. */
    private ObjectNode press(int ticket, String action, String typed) {
        ObjectNode payload = Json.object().put("type", "block_actions");
        payload.putObject("user").put("id", "U1ANA");
        for (JsonNode block : slack.messages().get(ticket - 1).json().path("blocks")) {
            if (block.findValuesAsText("action_id").contains(action)) {
                payload.putArray("actions")
                        .addObject()
                        .put("block_id", block.path("block_id").asText())
                        .put("action_id", action)
                        .put("action_ts", "1772456400." + presses++);
            }
            if (block.path("type").asText().equals("input")) {
                payload.putObject("state")
                        .putObject("values")
                        .putObject(block.path("block_id").asText())
                        .putObject(block.at("/element/action_id").asText())
                        .put("value", typed.isEmpty() ? null : typed);
            }
        }
        return payload;
    }

    private void send(ObjectNode payload) throws Exception {
        assertThat(requestUrl.post(payload.toString(), SECRET)).isEqualTo(200);
    }
}
