package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.alert.Alerts;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.Review;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.tools.AlertTools;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trigger.Trigger;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** When a subject may be alerted on again, and how long it must match first. */
class EpisodesTest extends WithEpisodes {
    private static final int TWO_MONTHS = 60 * 24 * 60;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rearm: never                      | 1
            rearm: when_clear                 | 4
            rearm: when_clear; clear_for: 30m | 2
            rearm: 30d                        | 2
            rearm: on_resolve                 | 1
            """)
    void aTicketFlapsClosesAndIsUrgentAgainTwoMonthsLater(String keys, int alerts) {
        start(keys);
        for (int i = 0; i < 3; i++) {
            turns(1, "urgent");
            minutes(3);
            turns(1, "normal");
            minutes(4);
        }
        turns(1, "closed");
        minutes(TWO_MONTHS);
        turns(1, "urgent");
        turns(1, "urgent");

        assertThat(showing()).hasSize(alerts);
    }

    @Test
    void clearingUpdatesTheMessageStopsItsEscalationResolvesTheReviewAndFreesTheTag() {
        start(
                WHEN_CLEAR + "; clear_for: 30m",
                "model: none\nalerts: {escalate: {after: 1h, to: U1LEAD}}",
                builder -> {});
        turns(1, "urgent");
        turns(1, "closed");
        minutes(29);
        assertThat(showing()).containsExactly("1");

        test.restart();
        minutes(1);

        assertThat(showing()).containsExactly("1 Cleared");
        assertThat(test.runtime().alerts().review(1).status()).isEqualTo(Review.Status.RESOLVED);
        assertThat(test.runtime().tags(1)).isEmpty();
        assertThat(trail(1)).containsSubsequence(TrailEntry.Outcome.PENDING, TrailEntry.Outcome.CLEARED);
        minutes(120);
        assertThat(postedTitles()).hasSize(1);
    }

    @Test
    void theReviewStaysOpenWhileAnotherAlertIs() {
        AgentDefinition other = agent("other", "model: none\n" + Tickets.WATCH);
        Alerts alerts = start(WHEN_CLEAR, "model: none", builder -> builder.agents(other));
        turns(1, "urgent");
        test.run("other");
        turns(1, "closed");

        assertThat(showing()).containsExactly("1 Cleared", "1");
        assertThat(alerts.review(1).status()).isEqualTo(Review.Status.UNRESOLVED);
    }

    @Test
    void aSkippedEventStartsNoRunWithoutAnEpisode() {
        start(WHEN_CLEAR);
        turns(1, "normal");
        minutes(1);

        assertThat(test.runs()).isEmpty();
    }

    @Test
    void aSubjectThatLeavesDuringACooldownIsLookedAtWhenThatEnds() {
        deploy(
                watcher(WHEN_CLEAR, "model: none").toBuilder()
                        .triggers(Trigger.event("ticket_updated")
                                .withSubject("ticket.id")
                                .withCooldown(Duration.ofMinutes(10)))
                        .build(),
                builder -> {});
        turns(1, "urgent");
        turns(1, "closed");
        assertThat(showing()).containsExactly("1");

        minutes(10);
        turns(1, "urgent");

        assertThat(showing()).containsExactly("1 Cleared", "1");
    }

    @Test
    void aRowMustKeepMatchingAndNeedsNoSchedule() {
        start("for: 15m");
        turns(1, "urgent");
        turns(2, "urgent");
        minutes(10);
        turns(2, "normal");
        turns(2, "urgent");
        turns(1, "urgent");
        minutes(4);
        assertThat(showing()).isEmpty();

        minutes(1);
        assertThat(showing()).containsExactly("1");
        minutes(10);
        assertThat(showing()).containsExactly("1", "2");
    }

    @Test
    void whatAScanPutOffIsTakenUpByOneScanWithinItsLimit() {
        start("for: 15m", "model: none\nlimits: {alerts: 2}", builder -> {});
        tickets.urgent(250);
        test.run("watcher");
        set(1, "normal");
        minutes(60);

        assertThat(showing()).containsExactly("2", "3");
        assertThat(test.runs()).hasSize(2);
    }

    @Test
    void aRowAboutAnotherSubjectThanItsEventsIsLookedAtAgainToo() {
        deploy(
                watcher("for: 15m", "model: none").toBuilder()
                        .watch(WatchQuery.of(
                                        "urgent",
                                        "SELECT 'case:' || id AS subject FROM q_tickets t WHERE {{subject t.id}}")
                                .withTitle("Case")
                                .withPendingFor(Duration.ofMinutes(15)))
                        .build(),
                builder -> {});
        turns(1, "urgent");
        minutes(15);

        assertThat(showing()).containsExactly("case:1");
    }

    @Test
    void aModelCannotAlertOnARowThatHasNotMatchedForLongEnough() {
        ScriptedModel model = ScriptedModel.of(
                call("alert_conversation", Map.of("conversationId", 2, "tag", "urgent", "title", "Too soon")),
                say("Done."));
        start(
                "for: 15m",
                "tools: [alert_conversation]",
                builder -> builder.model(model).tools(AlertTools.create()));
        turns(1, "urgent");
        minutes(10);
        turns(2, "urgent");
        assertThat(model.calls()).isZero();
        minutes(5);

        assertThat(showing()).isEmpty();
        assertThat(trail(2)).contains(TrailEntry.Outcome.ALERT_REFUSED);
    }

    @Test
    void aRowThatTheModelDeclinedIsShownAgainInItsNextEpisode() {
        ScriptedModel model = ScriptedModel.reacting(turn -> say("Nothing to tell."));
        start(
                WHEN_CLEAR,
                "tools: [alert_conversation]",
                builder -> builder.model(model).tools(AlertTools.create()));
        turns(1, "urgent");
        turns(1, "urgent");
        assertThat(model.calls()).isEqualTo(1);

        turns(1, "closed");
        turns(1, "urgent");
        turns(1, "urgent");

        assertThat(model.calls()).isEqualTo(2);
    }

    @Test
    void aResolvedAlertIsRaisedAgainIfItsRowStillMatches() {
        Alerts alerts = start("rearm: on_resolve");
        turns(1, "urgent");
        alerts.assign(1, "bo", "ana");
        turns(1, "urgent");
        alerts.resolve(1, "ana");
        turns(1, "urgent");
        turns(1, "urgent");

        assertThat(showing()).containsExactly("1 Resolved", "1");
    }

    @Test
    void aHostRearmsOneTagOfOneSubject() {
        Alerts alerts = start("rearm: never");
        tickets.urgent(2);
        test.run("watcher");

        assertThat(alerts.rearm(1, "watcher/other", "ana")).isFalse();
        assertThat(alerts.rearm(1, "Watcher/Urgent", "ana")).isTrue();
        assertThat(alerts.rearm(1, "watcher/urgent", "ana")).isFalse();
        assertThat(test.runtime().tags(1)).isEmpty();
        assertThatThrownBy(() -> alerts.rearm(1, "urgent", "ana")).isInstanceOf(InvalidInputException.class);
        test.run("watcher");
        test.run("watcher");

        assertThat(showing()).containsExactly("1", "2", "1");
        assertThat(trail(1)).contains(TrailEntry.Outcome.REARMED);
    }

    @Test
    void tagsFromBeforeTheRuleStillMeanThatPeopleHaveBeenTold() {
        start("rearm: never");
        tickets.urgent(3);
        test.run("watcher");
        set(2, "closed");
        minutes(1);

        start(WHEN_CLEAR);
        test.run("watcher");
        assertThat(showing()).containsExactly("1", "2", "3");

        minutes(1);
        turns(1, "closed");
        turns(2, "urgent");
        turns(3, "urgent");
        assertThat(showing()).containsExactly("1 Cleared", "2 Cleared", "3", "2");
    }

    @ParameterizedTest
    @ValueSource(strings = {WHEN_CLEAR, "rearm: 30d", WHEN_CLEAR + "; for: 1m"})
    void aBaselinesTagIsRearmedToo(String keys) {
        start(keys, "model: none\nalerts: {baseline: true}", builder -> {});
        tickets.urgent(1);
        test.run("watcher");
        turns(1, "urgent");
        turns(1, "closed");
        minutes(TWO_MONTHS);
        assertThat(showing()).isEmpty();

        turns(1, "urgent");
        minutes(1);

        assertThat(showing()).containsExactly("1");
    }

    @Test
    void anAgentInShadowHasEpisodesOfItsOwn() {
        start(WHEN_CLEAR);
        turns(1, "urgent");

        Alerts alerts = start(WHEN_CLEAR, "model: none\nstatus: shadow", builder -> {});
        turns(1, "urgent");
        turns(1, "closed");
        turns(1, "urgent");

        assertThat(alerts.list(Query.all().state(DeliveryState.SHADOWED)).items())
                .hasSize(2);
        assertThat(showing()).containsExactly("1");
    }

    @Test
    void aWaitDoesNotCountTheTimeInWhichTheRuleWasOff() {
        start("for: 15m");
        turns(1, "urgent");
        start("rearm: never");
        minutes(60);
        start("for: 15m");
        turns(1, "urgent");

        assertThat(showing()).isEmpty();
    }
}
