package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.failWith;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.alert.Opinion;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.feedback.Trial;
import dev.watchpost.feedback.TrialReport;
import dev.watchpost.feedback.TrialReport.Outcome;
import dev.watchpost.model.ModelException;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.testkit.ScriptedTurn;
import dev.watchpost.tools.AlertTools;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

@NotAboutStorage
class TryBeforeSavingTest extends WithRatings {
    private static final String URGENT = "priority = 'urgent'";

    @Override
    ScriptedReply reply(ScriptedTurn turn) {
        if (turn.system().contains("Break down")) {
            return failWith(ModelException.Kind.IN_DOUBT);
        }
        if (!turn.system().contains("Look for ")) {
            return super.reply(turn);
        }
        if (turn.index() == 0) {
            String wanted = turn.system().replaceAll("(?s).*Look for (\\w+).*", "$1");
            return call("query_data", Map.of("sql", "SELECT id FROM q_tickets WHERE title = '" + wanted + "'"));
        }
        return turn.index() > 1 || turn.lastAnswer().error() || turn.system().contains("Keep quiet")
                ? say("Done.")
                : call(
                        "alert_conversation",
                        Map.of(
                                "conversationId",
                                turn.lastJson().at("/rows/0/id").asText(),
                                "tag",
                                "urgent",
                                "title",
                                "Look"));
    }

    private TrialReport tryOut(String frontMatter) {
        return feedback.tryOut(Trial.of(agent("watcher", frontMatter)));
    }

    private static List<String> subjects(TrialReport report, Outcome outcome) {
        return report.entries(outcome).stream().map(TrialReport.Entry::subject).toList();
    }

    @Test
    void aDirectAgentsSqlIsTriedOnTodaysDataAndAClosedTicketIsNoLoss() {
        tickets.execute("UPDATE tickets SET priority = 'high' WHERE id = 12");
        startAndScan(agent("watcher", DIRECT));
        rate(1, 11);
        feedback.markMissed(12, "watcher/urgent", Opinion.of("ana"));
        tickets.execute("UPDATE tickets SET priority = 'closed' WHERE id IN (1, 11)");

        TrialReport report = tryOut(DIRECT.replace(URGENT, "priority <> 'closed' AND title = 'outage'"));

        assertThat(report.summary())
                .isEqualTo("removes 2 of 2 false alerts, loses 1 of 7 useful ones, catches 1 of 1 misses,"
                        + " on today's data; 2 more cannot be told");
        assertThat(subjects(report, Outcome.LOST)).containsExactly("4");
        assertThat(subjects(report, Outcome.UNKNOWN)).containsExactly("1", "11");
        assertThat(model.calls()).isZero();
        assertThat(tryOut(DIRECT).summary())
                .startsWith("removes 0 of 3 false alerts, loses 0 of 8 useful ones, catches 0 of 1");
        assertThat(subjects(tryOut(DIRECT.replace("tag: urgent", "tag: other")), Outcome.LOST))
                .hasSize(8);
    }

    @Test
    void aThresholdOnAgeIsHeldAgainstTheTimeOfTheAlert() {
        String olderThan =
                DIRECT.replace(URGENT, "datetime('2026-03-02', -id || ' days') < datetime(:now, '-%d days')");
        startAndScan(agent("watcher", olderThan.formatted(1)));
        rate(1, 12);
        test.clock().advance(Duration.ofDays(20));

        assertThat(tryOut(olderThan.formatted(4)).summary()).startsWith("removes 3 of 3 false alerts, loses 0 of 9");
    }

    @Test
    void aModelJudgesTheRowsOfChangedSqlAndATicketThatItNeverSaw() {
        tickets.execute("UPDATE tickets SET priority = 'high' WHERE id = 12");
        startAndScan(agent("watcher", JUDGED));
        rate(1, 11);
        feedback.markMissed(12, "watcher/urgent", Opinion.of("ana"));

        TrialReport report =
                feedback.tryOut(Trial.of(told(agent("watcher", JUDGED.replace(URGENT, "id > 1")), "Skip refunds.")));

        assertThat(report.usedTodaysData()).isTrue();
        assertThat(subjects(report, Outcome.REMOVED)).containsExactly("1");
        assertThat(subjects(report, Outcome.LOST)).containsExactly("4");
        assertThat(subjects(report, Outcome.CAUGHT)).containsExactly("12");
        assertThat(report.cost().orElseThrow()).isEqualByComparingTo("0.4");
    }

    @Test
    void aRowThatOnlyWaitsForTheNextRunIsNotRemoved() {
        startAndScan(agent("watcher", JUDGED));
        rate(1, 3);

        assertThat(tryOut("limits: {alerts: 1}\n" + JUDGED).summary())
                .isEqualTo("removes 0 of 1 false alerts, loses 0 of 0 useful ones; 2 more cannot be told");
    }

    @Test
    void aFrozenRowHasAlreadyWaitedOutItsFor() {
        String patient = JUDGED.replace("    title:", "    for: 15m\n    title:");
        startAndScan(agent("watcher", patient));
        test.clock().advance(Duration.ofMinutes(20));
        rate(3, 5);

        assertThat(tryOut(patient).summary()).isEqualTo("removes 0 of 1 false alerts, loses 0 of 2 useful ones");
    }

    @Test
    void aRenamedAgentKeepsItsCases() {
        startAndScan(agent("watcher", JUDGED));
        rate(3, 5);
        AgentDefinition renamed = agent("lookout", "renamed_from: watcher\n" + JUDGED);
        AgentRuntime next = test.restart(builder -> builder.data(tickets.data())
                .model(model)
                .tools(AlertTools.create())
                .agents(renamed));

        assertThat(next.feedback()
                        .tryOut(Trial.of(told(renamed, "Skip drills.")))
                        .summary())
                .isEqualTo("removes 1 of 1 false alerts, loses 0 of 2 useful ones");
    }

    @Test
    void aFreeAgentIsTriedOnlyOnWhatItsCaseHolds() {
        AgentDefinition free = agent("watcher", "tools: [query_data, alert_conversation]");
        startAndScan(told(free, "Look for refund."));
        rate(4, 4);

        assertThat(subjects(feedback.tryOut(Trial.of(told(free, "Look for refund, please."))), Outcome.KEPT))
                .containsExactly("4");
        assertThat(subjects(feedback.tryOut(Trial.of(told(free, "Look for refund. Keep quiet."))), Outcome.LOST))
                .containsExactly("4");
        assertThat(feedback.tryOut(Trial.of(told(free, "Look for outage."))).regressions(9))
                .containsExactly("no useful alert could be tried: the model asked for what the case does not hold");
    }

    @Test
    void aTrialThatFailsRemovesNothingAndDoesNotPass() {
        AgentDefinition watcher = agent("watcher", JUDGED);
        startAndScan(watcher);
        rate(1, 3);
        int calls = model.calls();

        TrialReport capped = feedback.tryOut(Trial.of(watcher).withSpendingCap(new BigDecimal("0.001")));
        assertThat(model.calls()).isEqualTo(calls);
        assertThat(capped.warnings()).singleElement().asString().contains("spending cap");

        assertThat(List.of(
                        capped,
                        feedback.tryOut(Trial.of(told(watcher, "Break down."))),
                        tryOut(DIRECT.replace(URGENT, "no_such_column")),
                        tryOut(DIRECT.replace("{title}", "{titel}"))))
                .allSatisfy(report -> {
                    assertThat(report.entries(Outcome.FAILED)).hasSize(3);
                    assertThat(report.regressions(9))
                            .singleElement()
                            .asString()
                            .startsWith("the trial could not be finished");
                });
    }

    @Test
    void withNoFeedbackOrNoDataThereIsNoPass() {
        startAndScan(agent("watcher", DIRECT));
        assertThatThrownBy(() -> tryOut(DIRECT))
                .isInstanceOf(InvalidInputException.class)
                .hasMessage("watcher: has no rated alerts or misses to be tried on");

        rate(1, 12);
        assertThatThrownBy(() -> tryOut(DIRECT.replace("q_tickets", "tickets"))).hasMessageContaining("allowed views");
        tickets.execute("DELETE FROM tickets WHERE id > 3");

        assertThat(tryOut(DIRECT.replace(URGENT, "id > 3")).regressions(0))
                .singleElement()
                .asString()
                .startsWith("no useful alert could be tried");
    }
}
