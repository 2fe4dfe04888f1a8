package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.callEach;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.agent.Agent;
import dev.watchpost.alert.Silence;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunReason;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.testkit.ScriptedTurn;
import dev.watchpost.tool.Tool;
import dev.watchpost.trail.TrailEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A later attempt at the same work neither pays nor acts twice. */
class NextAttemptTest extends WithFaults {
    private static final String TOOLS = "tools: [alert_conversation, crm, slack-send-leads]\n";
    private static final ScriptedReply CRM = call("crm", Map.of("id", "1"));

    private final List<String> keys = new ArrayList<>();
    private RuntimeException toolFault;

    private Tool crm(Tool.Effect effect) {
        return Tool.of("crm", "Reaches the CRM.", Id.class, (input, context) -> {
                    keys.add(context.idempotencyKey());
                    if (toolFault != null) {
                        throw toolFault;
                    }
                    return "gold";
                })
                .withEffect(effect);
    }

    private void start(String how, Tool.Effect effect) {
        tickets.urgent(1);
        start(TOOLS + how, builder -> builder.tools(crm(effect)));
    }

    /** Asks the CRM, and alerts if that worked. */
    private static ScriptedReply careful(ScriptedTurn turn) {
        return switch (turn.index()) {
            case 0 -> CRM;
            case 1 -> turn.lastAnswer().error() ? say("I could not check.") : alertOn(List.of("1"));
            default -> say("Done.");
        };
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ON_EVENTS + Tickets.WATCH,
                ON_EVENTS,
                "triggers: [{event: ticket_updated, subject: ticket.id}, {cron: '*/5 * * * *', zone: UTC}]\n"
                        + Tickets.WATCH
            })
    void aToolsOutageCostsOneApologyAndKeepsTheCallsKey(String how) {
        script = NextAttemptTest::careful;
        start(how, Tool.Effect.IDEMPOTENT);
        toolFault = refused();
        test.publish(updated(1));
        assertThat(test.runs().get(0).reason()).contains(RunReason.TOOL_FAILED);
        pass(90);

        toolFault = null;
        pass(10);

        assertThat(alerted()).containsExactly("1");
        assertThat(paidCalls).isEqualTo(4);
        assertThat(keys).hasSizeGreaterThan(3).containsOnly(keys.get(0));
        assertThat(owed()).isEmpty();
    }

    @Test
    void aToolFailureThatTheModelMadeUpForLeavesItsVerdictStanding() {
        script = turn -> {
            toolFault = turn.index() == 0 ? refused() : null;
            return turn.index() < 2 ? CRM : say("Not urgent.");
        };
        start(ON_EVENTS + Tickets.WATCH, Tool.Effect.NONE);

        test.publish(updated(1));

        assertThat(trail(1)).contains(TrailEntry.Outcome.DECLINED);
        assertThat(owed()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSideEffectIsNotRepeatedAfterTheModelFailsInMidRun(boolean rowChanges) {
        script = turn -> {
            modelFault = paidCalls == 1 ? unavailable() : null;
            return careful(turn);
        };
        start(ON_EVENTS + Tickets.WATCH, Tool.Effect.IRREVERSIBLE);
        test.publish(updated(1));
        pass(10);
        if (rowChanges) {
            tickets.execute("UPDATE tickets SET title = 'worse'");
        }

        modelFault = null;
        pass(10);

        assertThat(alerted()).containsExactly("1");
        assertThat(keys).hasSize(1);
        assertThat(paidCalls).isEqualTo(rowChanges ? 4 : 3);
        assertThat(test.runs().stream().mapToInt(Run::modelCalls).sum()).isEqualTo(paidCalls);
        assertThat(firstMessage(model.lastTurn()).has("earlier_attempt")).isEqualTo(rowChanges);
    }

    @Test
    void aDigestIsNotPostedAgainWhenTheRunFailsAfterIt() {
        script = turn -> {
            modelFault = paidCalls == 1 ? unavailable() : null;
            return turn.index() == 0 ? call("slack-send-leads", Map.of("text", "Digest " + paidCalls)) : say("");
        };
        start(HOURLY + Tickets.WATCH, Tool.Effect.NONE);
        pass(6);

        modelFault = null;
        pass(120);

        assertThat(postedTo("#leads")).containsExactly("Digest 1");
        assertThat(owed()).isEmpty();
    }

    @Test
    void anIrreversibleCallThatThrewIsMadeAgainOnlyWhenAPersonAsks() {
        script = NextAttemptTest::careful;
        start(ON_EVENTS + Tickets.WATCH, Tool.Effect.IRREVERSIBLE);
        toolFault = refused();
        test.publish(updated(1));
        toolFault = null;
        pass(60);
        test.publish(updated(1));
        assertThat(keys).hasSize(1);
        assertThat(parked().detail()).contains("may have taken effect");

        test.runtime().runs().retry(parked().id(), "ana");
        pass(0);

        assertThat(keys).hasSize(2);
        assertThat(alerted()).containsExactly("1");
    }

    @Test
    void anAgentInJavaKeepsItsKeyAndItsCallsAndEachOfItsEvents() {
        List<String> seen = new ArrayList<>();
        Agent coded = inJava(agent("coded", "tools: [crm]\n" + ON_EVENTS), context -> {
            String event = context.input().at("/trigger_event/id").asText();
            context.call("crm", Map.of("id", event));
            seen.add(event + " " + context.idempotencyKey());
            if (seen.size() <= 2) {
                throw refused();
            }
            return "Done.";
        });
        start("", builder -> builder.tools(crm(Tool.Effect.IRREVERSIBLE)).agents(coded));
        test.publish(updated(1).withId("first"));
        test.publish(updated(1).withId("second"));

        pass(1);

        assertThat(seen).hasSize(4).endsWith(seen.get(0), seen.get(1));
        assertThat(keys).hasSize(2).doesNotHaveDuplicates();
        assertThat(owed()).isEmpty();
    }

    @Test
    void aRetryFinishesItsOwnRowsAndThenLooksAtTheRest() {
        script = turn -> {
            modelFault = paidCalls == 1 ? unavailable() : null;
            return turn.index() == 0 ? CRM : turn.index() == 1 ? alertAll(turn) : say("Done.");
        };
        start(HOURLY + Tickets.WATCH, Tool.Effect.NONE);
        pass(6);
        tickets.urgent(2);

        modelFault = null;
        pass(5);

        assertThat(alerted()).containsExactly("1", "2");
        assertThat(paidCalls).isEqualTo(6);
    }

    /** Asks the CRM about each of its rows, and alerts if that worked. */
    private static ScriptedReply carefulWithEach(ScriptedTurn turn) {
        return switch (turn.index()) {
            case 0 ->
                callEach(
                        "crm",
                        subjects(turn).stream().map(id -> Map.of("id", id)).toList());
            case 1 -> turn.lastAnswer().error() ? say("I could not check.") : alertAll(turn);
            default -> say("Done.");
        };
    }

    @Test
    void aScanThatTakesOverTheRowsOfSeveralRunsGivesEachCallItsOldKey() {
        script = NextAttemptTest::carefulWithEach;
        start(ON_EVENTS + Tickets.WATCH, Tool.Effect.IDEMPOTENT);
        tickets.urgent(2);
        toolFault = refused();
        test.publish(updated(1));
        test.publish(updated(2));

        toolFault = null;
        tickets.execute("UPDATE tickets SET title = 'worse'");
        test.run("watcher");

        assertThat(alerted()).containsExactly("1", "2");
        assertThat(keys).hasSize(4).endsWith(keys.get(0), keys.get(1));
    }

    @Test
    void aScanThatFindsARowSilencedDoesNotForgetWhatWasDoneForIt() {
        script = turn -> {
            modelFault = paidCalls == 1 ? unavailable() : null;
            return careful(turn);
        };
        start(ON_EVENTS + Tickets.WATCH, Tool.Effect.IRREVERSIBLE);
        test.publish(updated(1));
        pass(1);
        test.runtime().alerts().silence(Silence.Scope.of("watcher", "", ""), START.plusSeconds(600), "", "ana");
        modelFault = null;

        test.run("watcher");
        pass(15);

        assertThat(alerted()).containsExactly("1");
        assertThat(keys).hasSize(1);
        assertThat(owed()).isEmpty();
    }
}
