package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.watchpost.RuntimeBuilder;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.SubjectDetails;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunReason;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.tools.AlertTools;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** A row that people were meant to hear of, and did not, is shown again. One that they are being asked about is not. */
class DeclinedRowsTest extends WithCrews {
    private static final Duration PAST_EXPIRY = Duration.ofHours(73);
    private static final ScriptedReply ALERT =
            call("alert_conversation", Map.of("conversationId", 1, "tag", "urgent", "title", "Look"));
    private static final ScriptedReply DIGEST = call("slack-send-leads", Map.of("text", "Ticket 1"));
    private static final String ALERTS = "tools: [alert_conversation]\n";
    private static final String ASKS = "autonomy: review_external\n";

    private final ScriptedModel alerting =
            ScriptedModel.reacting(turn -> turn.answers().isEmpty() ? ALERT : say("Done."));
    private final ScriptedModel drafting = ScriptedModel.reacting(turn -> say("A draft."));

    private void start(ScriptedModel model, String frontMatter, Consumer<RuntimeBuilder> more) {
        test.start(builder ->
                more.accept(builder.data(new Tickets(folder).urgent(1).data())
                        .model(model)
                        .tools(AlertTools.create(), AlertTools.channels("#leads"))
                        .agents(agent("watcher", frontMatter + Tickets.WATCH))));
    }

    private void start(ScriptedModel model, String frontMatter) {
        start(model, frontMatter, builder -> {});
    }

    private boolean isShownAgain(String slug) {
        return !test.run(slug).reason().equals(Optional.of(RunReason.NOTHING_NEW));
    }

    @Test
    void anAlertThatTheHostsLookUpBrokeIsRaisedByTheNextRun() {
        AtomicBoolean down = new AtomicBoolean(true);
        start(
                alerting,
                ALERTS,
                builder -> builder.subjects((tenant, subject) -> {
                    if (down.getAndSet(false)) {
                        throw new IllegalStateException("down");
                    }
                    return Optional.of(SubjectDetails.none());
                }));

        test.run("watcher");
        assertThat(postedTitles()).isEmpty();
        test.run("watcher");

        assertThat(postedTitles()).containsExactly("Look");
    }

    @Test
    void aNullSummaryIsNoSummaryButANullTitleIsAnError() {
        Map<String, Object> noTitle = new HashMap<>(Map.of("conversationId", 1, "tag", "urgent", "summary", "Why"));
        noTitle.put("title", null);
        Map<String, Object> noSummary = new HashMap<>(Map.of("conversationId", 1, "tag", "urgent", "title", "Look"));
        noSummary.put("summary", null);
        start(
                ScriptedModel.of(
                        call("alert_conversation", noTitle), call("alert_conversation", noSummary), say("Done.")),
                ALERTS);
        test.run("watcher");

        assertThat(test.notifier().posted())
                .extracting(Notification::title, Notification::body)
                .containsExactly(tuple("Look", ""));
    }

    @Test
    void anAlertWithBadArgumentsDeclinesNothing() {
        start(ScriptedModel.of(call("alert_conversation", Map.of("id", 1)), say("Oh."), say("No.")), ALERTS);
        test.run("watcher");

        assertThat(isShownAgain("watcher")).isTrue();
        assertThat(isShownAgain("watcher")).isFalse();
    }

    @Test
    void aDigestThatGoesOutAtTheSecondTryIsNotPostedAgain() {
        start(
                ScriptedModel.of(call("slack-send-leads", Map.of("text", " ")), DIGEST, say("Done.")),
                "tools: [slack-send-leads]\n");
        test.run("watcher");

        assertThat(isShownAgain("watcher")).isFalse();
    }

    @Test
    void aDigestPastTheLimitDeclinesNothing() {
        start(
                ScriptedModel.of(call("slack-send-leads", Map.of("text", "Hello")), DIGEST, say("Done."), say("No.")),
                "tools: [slack-send-leads]\nlimits: {alerts: 1}\n");
        test.run("watcher");

        assertThat(postedTo("#leads")).containsExactly("Hello");
        assertThat(isShownAgain("watcher")).isTrue();
    }

    @Test
    void anAlertThatWaitsForApprovalIsNotPaidForOrProposedAgain() {
        start(alerting, ALERTS + ASKS + "triggers: [{event: ticket_updated, subject: ticket.id}]\n");

        test.publish(updated(1));
        test.clock().advance(Duration.ofHours(1));
        test.publish(updated(1));
        Run scan = test.run("watcher");

        assertThat(scan.detail()).endsWith("1 waiting for approval");
        assertThat(alerting.calls()).isEqualTo(1);
        approve();
        assertThat(postedTitles()).containsOnlyOnce("Look");
    }

    @Test
    void anAlertThatNobodyAnsweredIsProposedAgainAndOneThatAPersonRejectedIsNot() {
        start(alerting, ALERTS + ASKS);
        test.run("watcher");
        test.clock().advance(PAST_EXPIRY);

        assertThat(isShownAgain("watcher")).isTrue();
        reject("it is in hand");
        assertThat(isShownAgain("watcher")).isFalse();
    }

    @Test
    void anArtifactThatIsNeverApprovedDeclinesNothing() {
        start(drafting, ASKS + "output_kind: note\ndestination: '#out'\n");
        test.run("watcher");
        assertThat(isShownAgain("watcher")).isFalse();
        test.clock().advance(PAST_EXPIRY);

        assertThat(isShownAgain("watcher")).isTrue();
        approve();
        assertThat(postedTo("#out")).containsExactly("A draft.");
        assertThat(isShownAgain("watcher")).isFalse();
    }

    @Test
    void aWorkflowsNextRoundSeesTheSameRows() {
        start(
                drafting,
                "",
                builder -> builder.agents(worker(
                                "critic",
                                assignment -> "{\"verdict\": \"%s\", \"reasons\": [\"dull\"]}"
                                        .formatted(worked.size() == 1 ? "revise" : "pass")))
                        .workflows(workflow("""
                        steps:
                          - {name: draft, agent: watcher}
                          - {name: audit, agent: critic, reviewer: true, on_failure: draft}
                          - {name: post, output_kind: draft, destination: "#out"}
                        """)));

        test.run("flow");

        assertThat(drafting.calls()).isEqualTo(2);
        assertThat(postedTo("#out")).containsExactly("A draft.");
        assertThat(isShownAgain("flow")).isFalse();
    }

    @Test
    void aWorkflowThatFailsLaterDeclinesNothing() {
        start(
                drafting,
                "",
                builder -> builder.agents(broken("editor"))
                        .workflows(workflow("steps: [{name: draft, agent: watcher}, {name: edit, agent: editor}]")));
        test.run("flow");

        assertThat(isShownAgain("flow")).isTrue();
    }

    @Test
    void aWorkflowWhosePostIsRejectedDeclinesNothing() {
        start(
                drafting,
                "",
                builder -> builder.workflows(workflow("steps: [{name: draft, agent: watcher, destination: '#out'}]")));
        test.notifier().rejectNext("channel_not_found");

        test.run("flow");
        test.run("flow");
        test.run("flow");

        assertThat(postedTo("#out")).containsExactly("A draft.");
    }
}
