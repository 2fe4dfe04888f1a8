package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.failWith;
import static dev.watchpost.testkit.ScriptedReply.say;
import static dev.watchpost.trail.TrailEntry.Outcome.ALREADY_TAGGED;
import static dev.watchpost.trail.TrailEntry.Outcome.DECLINED;
import static dev.watchpost.trail.TrailEntry.Outcome.LIMIT_REACHED;
import static dev.watchpost.trail.TrailEntry.Outcome.NOTHING_NEW;
import static dev.watchpost.trail.TrailEntry.Outcome.QUEUED;
import static dev.watchpost.trail.TrailEntry.Outcome.RECEIVED;
import static dev.watchpost.trail.TrailEntry.Outcome.RUN_SUCCEEDED;
import static dev.watchpost.trail.TrailEntry.Outcome.SENT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.agent.AgentVersion;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.model.ModelException;
import dev.watchpost.run.Delivery;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunReason;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.tools.AlertTools;
import dev.watchpost.trail.TrailEntry;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WatchTest extends OnBothDatabases {
    private static final String ON_UPDATE = "triggers: [{event: ticket_updated, subject: ticket.id}]\n";

    private Tickets tickets;

    @BeforeEach
    void createTickets() {
        tickets = new Tickets(folder);
    }

    private void startDirect(String more) {
        test.start(builder -> builder.data(tickets.data())
                .agents(agent("watcher", "model: none\n" + ON_UPDATE + Tickets.WATCH + more)));
    }

    private void startWatched(ScriptedModel model, String more) {
        test.start(builder -> builder.data(tickets.data())
                .model(model)
                .tools(AlertTools.create())
                .agents(agent("watcher", "tools: [alert_conversation]\n" + ON_UPDATE + Tickets.WATCH + more)));
    }

    private static ScriptedReply alert(Object id, String tag) {
        return call("alert_conversation", Map.of("conversationId", id, "tag", tag, "title", "Look at " + id));
    }

    @Test
    void directModeAlertsEachRowOnceInTheQuerysOrder() {
        tickets.urgent(3);
        startDirect("");

        Run first = test.run("watcher");
        test.restart();
        Run second = test.run("watcher");

        assertThat(postedTitles()).containsExactly("Urgent: Ticket 1", "Urgent: Ticket 2", "Urgent: Ticket 3");
        assertThat(first.delivery()).isEqualTo(Delivery.DELIVERED);
        assertThat(second.reason()).contains(RunReason.NOTHING_NEW);
        assertThat(test.runtime().tags(2.0)).containsExactly("watcher/urgent");
        assertThat(place.column("SELECT subject FROM wp_tags WHERE tagged_at IS NOT NULL ORDER BY 1"))
                .containsExactly("1", "2", "3");
    }

    @Test
    void anEventRunLooksAtItsSubjectAlone() {
        tickets.urgent(3);
        startDirect("");

        test.publish(updated(2));
        test.clock().advance(Duration.ofMinutes(1));
        test.publish(updated("2"));

        assertThat(postedTitles()).containsExactly("Urgent: Ticket 2");
        assertThat(trail(2))
                .containsExactly(RECEIVED, QUEUED, RUN_SUCCEEDED, SENT, RECEIVED, QUEUED, ALREADY_TAGGED, NOTHING_NEW);
        assertThat(test.runtime().explain(2))
                .last()
                .extracting(TrailEntry::detail)
                .isEqualTo("of the rows that the watch queries returned, 1 had been tagged and 0 declined");
    }

    @Test
    void aBacklogPastTheLimitDrainsOverRunsWithOneNoticeEach() {
        tickets.urgent(5);
        startDirect("limits: {alerts: 2}");

        test.run("watcher");
        assertThat(test.runtime().tags(3)).isEmpty();
        assertThat(trail(3)).containsExactly(LIMIT_REACHED);
        test.run("watcher");
        test.run("watcher");

        assertThat(postedTitles())
                .containsExactly(
                        "Urgent: Ticket 1",
                        "Urgent: Ticket 2",
                        "watcher: 3 more wait for the next run",
                        "Urgent: Ticket 3",
                        "Urgent: Ticket 4",
                        "watcher: 1 more waits for the next run",
                        "Urgent: Ticket 5");
    }

    @Test
    void theModelIsCalledOnlyForRowsThatAreNeitherTaggedNorDeclined() {
        tickets.urgent(2);
        ScriptedModel model = ScriptedModel.of(alert(1, "urgent"), say("1 matters, 2 does not"), say("still not"));
        startWatched(model, "");

        test.run("watcher");
        assertThat(test.run("watcher").reason()).contains(RunReason.NOTHING_NEW);
        assertThat(model.calls()).isEqualTo(2);
        assertThat(trail(2)).containsExactly(DECLINED);

        tickets.execute("UPDATE tickets SET title = 'Now on fire'");
        test.run("watcher");

        assertThat(model.lastTurn().input()).contains("Now on fire").doesNotContain("\"subject\":\"1\"");
        assertThat(postedTitles()).containsExactly("Look at 1");
    }

    @Test
    void aChangedDefinitionShowsDeclinedRowsAgain() {
        tickets.urgent(1);
        ScriptedModel model = ScriptedModel.reacting(turn -> say("no"));
        startWatched(model, "");
        test.run("watcher");

        AgentVersion current = test.runtime().agents().get("watcher");
        test.runtime()
                .agents()
                .save(
                        current.definition().toBuilder()
                                .instructions("Be stricter.")
                                .build(),
                        current.version(),
                        "operator");
        test.run("watcher");
        test.run("watcher");

        assertThat(model.calls()).isEqualTo(2);
    }

    @Test
    void aFailedRunDeclinesNothing() {
        tickets.urgent(1);
        ScriptedModel model =
                ScriptedModel.of(failWith(ModelException.Kind.PERMANENT), alert(1, "urgent"), say("done"));
        startWatched(model, "");

        assertThat(test.run("watcher").reason()).contains(RunReason.MODEL_FAILED);
        test.run("watcher");

        assertThat(postedTitles()).containsExactly("Look at 1");
    }

    @Test
    void aRowWhoseAlertWasRefusedOrRejectedIsShownAgain() {
        tickets.urgent(2);
        ScriptedModel model =
                ScriptedModel.of(alert(1, "urgent"), alert(2, "other-agent/urgent"), say("done"), say("second look"));
        startWatched(model, "");
        test.notifier().rejectNext("channel_not_found");

        test.run("watcher");
        test.run("watcher");

        assertThat(model.lastTurn().input()).contains("Ticket 1", "Ticket 2");
    }

    @Test
    void aRowTooLargeToShowInFullIsNeverDeclined() {
        tickets.execute("INSERT INTO tickets VALUES (1, printf('%.5000c', 'x'), 'urgent')");
        ScriptedModel model = ScriptedModel.reacting(turn -> say("no"));
        startWatched(model, "limits: {result_size: 1000}");

        test.run("watcher");
        test.run("watcher");

        assertThat(model.calls()).isEqualTo(2);
        assertThat(model.lastTurn().input()).contains("[cut]").hasSizeLessThan(1300);
    }

    @Test
    void aQueryThatFailsFailsTheRunWithItsCause() {
        startDirect("");
        tickets.execute("ALTER TABLE tickets RENAME COLUMN priority TO urgency");

        Run run = test.run("watcher");

        assertThat(run.reason()).contains(RunReason.WATCH_FAILED);
        assertThat(run.detail()).contains("urgent", "priority");
    }

    @Test
    void aShadowAgentPostsNothingAndGoingLiveLosesNoAlert() {
        tickets.urgent(2);
        startDirect("status: shadow");
        test.run("watcher");
        test.run("watcher");

        assertThat(test.notifier().attempts()).isEmpty();
        assertThat(test.runtime()
                        .alerts()
                        .list(Query.all().state(DeliveryState.SHADOWED))
                        .items())
                .hasSize(2);
        assertThat(test.runtime().tags(1)).isEmpty();
        assertThat(place.count("wp_tags")).isZero();

        test.restart(builder -> builder.data(tickets.data()).agents(agent("watcher", "model: none\n" + Tickets.WATCH)));
        test.run("watcher");

        assertThat(postedTitles()).hasSize(2);
    }
}
