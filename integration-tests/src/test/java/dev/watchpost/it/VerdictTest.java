package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.model.internal.FinishReasons;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.Step;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.tool.Tool;
import dev.watchpost.trail.TrailEntry;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A row is declined only on an answer that says so, and paid for three times at most. */
@NotAboutStorage
class VerdictTest extends WithFaults {
    private static final String WATCHED = ALERTS + ON_EVENTS + Tickets.WATCH;
    private static final String EXPLICIT = "verdicts: explicit\n" + ALERTS + Tickets.WATCH;

    static Stream<ScriptedReply> unusableReplies() {
        return Stream.concat(
                Stream.of(
                                "",
                                " \n",
                                "{\"name\":\"alert_conversation\",\"arguments\":{\"conversationId\":1}}",
                                "I will alert.\n```json\n{\"tool\": \"alert_conversation\", \"parameters\": {}}\n```",
                                "<tool_call>\n{\"name\": \"alert\"}\n</tool_call>",
                                "<function=alert_conversation><parameter=tag>urgent</parameter></function>",
                                "[TOOL_CALLS]alert_conversation[ARGS]",
                                "[alert_conversation(conversationId=1, tag=\"urgent\")]",
                                "Action: alert_conversation\nAction Input: 1",
                                "{\"conversationId\": 1, \"tag\": \"urgent\", \"title\": \"Look\"}")
                        .map(ScriptedReply::say),
                Stream.of(
                        say("Ticket 1 is").cutOff(), ScriptedReply.failWith(FinishReasons.garbled("it is malformed"))));
    }

    @Test
    void aGarbledReplyIsAskedForAgainWhereNoAttemptWouldFollow() {
        script = turn ->
                paidCalls == 1 ? ScriptedReply.failWith(FinishReasons.garbled("it is malformed")) : say("Hello.");
        start("");

        assertThat(test.run("watcher").output()).isEqualTo("Hello.");
    }

    @ParameterizedTest
    @MethodSource("unusableReplies")
    void anUnusableReplyIsNoVerdict(ScriptedReply unusable) {
        tickets.urgent(1);
        script = turn -> paidCalls == 1 ? unusable : turn.index() == 0 ? alertAll(turn) : say("Done.");
        start(WATCHED);
        test.publish(updated(1));
        assertThat(failedRuns()).hasSize(1);

        pass(1);

        assertThat(alerted()).containsExactly("1");
        assertThat(trail(1)).doesNotContain(TrailEntry.Outcome.DECLINED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Nothing is urgent, so I did not call alert_conversation.",
                "No `alert_conversation` call was needed (it is a test ticket).",
                "{\"alerts\": 0}"
            })
    void anAccountIsAVerdict(String account) {
        tickets.urgent(1);
        script = turn -> say(account);
        start(WATCHED);

        test.publish(updated(1));

        assertThat(trail(1)).contains(TrailEntry.Outcome.DECLINED);
        assertThat(owed()).isEmpty();
    }

    @Test
    void aFreeAgentThatActsAndThenSaysNothingHasNotDecidedAgainstAnAlert() {
        Tool note = Tool.of("note", "Adds a note.", Id.class, (id, context) -> "Added.");
        script = turn -> switch (paidCalls) {
            case 1 -> call("note", new Id("1"));
            case 2 -> say("");
            case 3 -> alertOn(List.of("1"));
            default -> say("Done.");
        };
        start("tools: [alert_conversation, note]\n" + ON_EVENTS, builder -> builder.tools(note));

        test.publish(updated(1));
        pass(1);

        assertThat(alerted()).containsExactly("1");
    }

    @Test
    void callsThatBreakOffAlikeInOneReplyAreNoLoop() {
        tickets.urgent(4);
        script = turn -> turn.index() == 0
                ? ScriptedReply.callEach("alert_conversation", List.of("{", "{", "{", "{"))
                : turn.index() == 1 ? alertAll(turn) : say("Done.");
        start(WATCHED);

        test.run("watcher");

        assertThat(alerted()).hasSize(4);
    }

    @Test
    void aGarbledReplyCountsThoughItsWorkerIsLost() {
        tickets.urgent(1);
        script = turn -> ScriptedReply.failWith(FinishReasons.garbled("it is malformed"));
        AtomicBoolean lost = new AtomicBoolean();
        start(
                WATCHED,
                builder -> builder.listener(new RunListener() {
                    @Override
                    public void stepFinished(Run run, Step step) {
                        if (step.error() && !lost.getAndSet(true)) {
                            throw new Error("the worker is lost");
                        }
                    }
                }));
        assertThatThrownBy(() -> test.publish(updated(1))).hasMessage("the worker is lost");

        pass(60);

        assertThat(paidCalls).isEqualTo(3);
    }

    @Test
    void anEmptyAnswerAfterEveryRowWasAlertedIsNoFault() {
        tickets.urgent(1);
        script = turn -> turn.index() == 0 ? alertAll(turn) : say("");
        start(WATCHED);

        test.publish(updated(1));

        assertThat(failedRuns()).isEmpty();
        assertThat(owed()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {ON_EVENTS + Tickets.WATCH, HOURLY + Tickets.WATCH, ON_EVENTS})
    void paymentStopsAtThreeUntilAPersonAsks(String how) {
        tickets.urgent(1);
        script = turn -> say("");
        start(ALERTS + how);
        test.publish(updated(1));
        pass(300);
        assertThat(paidCalls).isEqualTo(3);
        assertThat(parked().reason()).isEqualTo(RunReason.PAID_ATTEMPT_LIMIT);
        assertThat(notices())
                .singleElement()
                .satisfies(notice -> assertThat(notice.body()).contains("watcher on 1", "answer was empty"));

        script = turn -> turn.index() == 0 ? alertOn(List.of("1")) : say("Done.");
        test.runtime().runs().retry(parked().id(), "ana");
        pass(0);

        assertThat(alerted()).containsExactly("1");
        assertThat(owed()).isEmpty();
    }

    @Test
    void aDismissedRowIsLeftAloneUntilItChanges() {
        tickets.urgent(1);
        script = turn -> say("");
        start(ALERTS + HOURLY + Tickets.WATCH);
        pass(60);
        assertThat(test.runtime().runs().dismissAll(parked().cause(), "ana")).isOne();
        pass(180);
        assertThat(owed()).isEmpty();
        assertThat(paidCalls).isEqualTo(3);

        script = turn -> turn.index() == 0 ? alertAll(turn) : say("Done.");
        tickets.execute("UPDATE tickets SET title = 'worse'");
        pass(60);

        assertThat(alerted()).containsExactly("1");
    }

    @Test
    void aParkedRowIsRetriedAloneEvenIfItsQueryCannotBeNarrowed() {
        tickets.urgent(2);
        script = turn -> say("");
        start(ALERTS + HOURLY + Tickets.WATCH.replace("{{subject t.id}} AND ", ""));
        pass(30);
        tickets.urgent(3);
        script = turn -> turn.index() == 0 ? alertAll(turn) : say("Done.");

        test.runtime().runs().retry(owed().get(0).id(), "ana");
        pass(0);

        assertThat(alerted()).containsExactly("2");
        assertThat(parked().subject()).contains("1");
    }

    @Test
    void aRefusalIsParkedAtOnce() {
        tickets.urgent(1);
        script = turn -> ScriptedReply.refuse("No.");
        start(WATCHED);

        test.publish(updated(1));
        pass(60);

        assertThat(paidCalls).isOne();
        assertThat(parked().reason()).isEqualTo(RunReason.MODEL_REFUSED);
    }

    @Test
    void withExplicitVerdictsTheModelIsRemindedOnceAndWhatIsLeftStaysOwed() {
        tickets.urgent(3);
        script = turn -> switch (turn.index()) {
            case 0 -> alertOn(subjects(turn).subList(0, 1));
            case 2 -> call("pass_over", Map.of("subject", 2, "reason", "it is a test ticket"));
            default -> say("Done.");
        };
        start(EXPLICIT);

        Run run = test.run("watcher");
        assertThat(model.lastTurn().input())
                .contains("no verdict yet", "\"2\"", "\"3\"")
                .doesNotContain("\"1\"");
        assertThat(paidCalls).isEqualTo(4);
        assertThat(run.detail()).contains("no verdict on 1 row");
        assertThat(test.runtime().explain(2).toString()).contains("passed it over: it is a test ticket");
        pass(1);

        assertThat(alerted()).containsExactly("1", "3");
        assertThat(owed()).isEmpty();
    }

    @Test
    void aRowThatIsLeftOutThreeTimesIsParked() {
        tickets.urgent(1);
        script = turn -> turn.index() == 0 ? call("pass_over", Map.of("subject", 99, "reason", "fine")) : say("Done.");
        start(EXPLICIT);

        test.run("watcher");
        pass(60);

        assertThat(parked().subject()).contains("1");
        assertThat(test.runs().stream().filter(run -> run.modelCalls() > 0)).hasSize(3);
    }

    @Test
    void explicitVerdictsNeedRowsAndAModel() {
        assertThatThrownBy(() -> agent("free", "verdicts: explicit")).hasMessageContaining("needs watch queries");
    }
}
