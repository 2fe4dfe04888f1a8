package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.agent.Agent;
import dev.watchpost.alert.Silence;
import dev.watchpost.model.ModelException;
import dev.watchpost.run.OwedWork;
import dev.watchpost.run.RunReason;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.tool.Tool;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a workflow's step leaves over is owed, and the steps before it are not done again. */
@NotAboutStorage
class StepLeftoversTest extends WithFaults {
    private static final String WATCHING = ALERTS + Tickets.WATCH;
    private static final String ONCE = "triggers: [{cron: '1 13 2 3 *', zone: UTC}]\n";
    private static final String STEPS = """
            steps:
              - {name: draft, agent: writer}
              - {name: check, agent: watcher, destination: '#checks'}
              - {name: post, output_kind: draft, destination: '#out'}
            """;

    private void startFlow(String watcher, String flow) {
        start(
                watcher,
                builder -> builder.agents(worker("writer"), broken("editor")).workflows(workflow(flow)));
    }

    private void silenceFor(int minutes) {
        test.runtime()
                .alerts()
                .silence(Silence.Scope.of("watcher", "", ""), START.plusSeconds(60L * minutes), "", "ana");
    }

    @Test
    void aSilencedRowIsTakenUpAtItsStepWithWhatTheEarlierStepsMade() {
        tickets.urgent(1);
        List<String> drafts = new ArrayList<>();
        script = turn -> {
            drafts.add(firstMessage(turn).at("/workflow/context/draft").asText());
            return turn.index() == 0 ? alertAll(turn) : say("Done.");
        };
        startFlow(WATCHING, ON_EVENTS + STEPS);
        silenceFor(30);

        test.publish(updated(1));
        assertThat(owed()).extracting(OwedWork::agent).containsExactly("flow");
        test.restart();
        pass(31);

        assertThat(alerted()).containsExactly("1");
        assertThat(worked).containsExactly("writer");
        assertThat(drafts).containsOnly("writer 1");
        assertThat(postedTo("#out")).containsExactly("writer 1");
        assertThat(owed()).isEmpty();
    }

    @Test
    void itOutlastsTheRetentionOfHistory() {
        tickets.urgent(1);
        start(
                WATCHING,
                builder -> builder.agents(worker("writer"))
                        .workflows(workflow(ON_EVENTS + STEPS))
                        .retention(Duration.ofDays(1))
                        .historyRetention(Duration.ofDays(1)));
        silenceFor(3 * 24 * 60);
        test.publish(updated(1));

        pass(2 * 24 * 60);
        assertThat(test.runtime().runs().get(owed().get(0).runId()).agent()).isEqualTo("flow");
        pass(24 * 60 + 1);

        assertThat(postedTo("#out")).containsExactly("writer 1");
    }

    @Test
    void rowsPastTheLimitOfAScanAreAllDone() {
        tickets.urgent(5);
        startFlow("limits: {alerts: 2}\n" + WATCHING, ONCE + STEPS);

        pass(5);

        assertThat(alerted()).containsExactly("1", "2", "3", "4", "5");
        assertThat(worked).containsExactly("writer");
        assertThat(postedTo("#checks")).hasSize(3);
        assertThat(owed()).isEmpty();
    }

    @Test
    void aRowWithNoVerdictIsParkedAndToldAndANewVersionOfTheStepsAgentWakesIt() {
        tickets.urgent(1);
        script = turn -> say("I have no view.");
        startFlow("verdicts: explicit\n" + WATCHING, ON_EVENTS + STEPS);
        test.publish(updated(1));
        pass(30);
        assertThat(parked().reason()).isEqualTo(RunReason.PAID_ATTEMPT_LIMIT);
        assertThat(notices()).anyMatch(notice -> notice.title().contains("parked (flow: paid_attempt_limit)"));

        script = turn -> turn.index() == 0 ? alertAll(turn) : say("Done.");
        test.runtime().agents().save(agent("watcher", WATCHING), 1, "ana");
        pass(1);

        assertThat(alerted()).containsExactly("1");
        assertThat(worked).containsExactly("writer");
        assertThat(owed()).isEmpty();
    }

    @Test
    void aNewVersionOfTheFirstStepsAgentWakesAWorkflowThatCouldNotStart() {
        tickets.urgent(1);
        startFlow(
                WATCHING.replace("ORDER BY id", "ORDER BY nothing"),
                ON_EVENTS + "steps: [{name: check, agent: watcher}]");
        test.publish(updated(1));
        parked();

        test.runtime().agents().save(agent("watcher", WATCHING), 1, "ana");
        pass(1);

        assertThat(alerted()).containsExactly("1");
    }

    @Test
    void soDoesOneThatIsSavedWhileTheStepRuns() {
        tickets.urgent(1);
        script = turn -> {
            if (paidCalls == 1) {
                test.runtime().agents().save(agent("watcher", "description: Mended\n" + WATCHING), 1, "ana");
                return ScriptedReply.failWith(new ModelException(ModelException.Kind.CONTEXT_TOO_LONG, "too long"));
            }
            return turn.index() == 0 ? alertAll(turn) : say("Done.");
        };
        startFlow(WATCHING, ON_EVENTS + "steps: [{name: check, agent: watcher}]");

        test.publish(updated(1));
        pass(1);

        assertThat(alerted()).containsExactly("1");
    }

    @Test
    void whatAFirstStepsOwnRetryLeavesOverIsOwed() {
        tickets.urgent(1);
        startFlow(WATCHING, ON_EVENTS + "steps: [{name: check, agent: watcher, retry: 1}]");
        silenceFor(30);
        dataFault = refused();
        test.publish(updated(1));
        dataFault = null;

        pass(31);

        assertThat(alerted()).containsExactly("1");
        assertThat(owed()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{name: draft, agent: writer}, "})
    void aStepWithNoWatchQueryIsDoneAgainAloneSinceItsAnswerHasBeenUsed(String before) {
        script = turn -> turn.index() == 0 ? alertOn(List.of("1")) : say("Done.");
        startFlow(
                ALERTS + "flags: [urgent]\n",
                ON_EVENTS + "steps: [" + before + "{name: check, agent: watcher, destination: '#checks'}]");
        silenceFor(30);

        test.publish(updated(1));
        pass(31);

        assertThat(alerted()).containsExactly("1");
        assertThat(postedTo("#checks")).containsExactly("Done.");
        assertThat(owed()).isEmpty();
    }

    @Test
    void soIsACompensation() {
        List<String> reasons = new ArrayList<>();
        script = turn -> {
            reasons.add(firstMessage(turn).at("/workflow/stopped_because").asText());
            return turn.index() == 0 ? alertOn(List.of("1")) : say("Done.");
        };
        startFlow(
                ALERTS + "flags: [urgent]\n",
                ON_EVENTS + "steps: [{name: draft, agent: writer, compensate: watcher}, {name: edit, agent: editor}]");
        silenceFor(30);

        test.publish(updated(1));
        pass(31);

        assertThat(alerted()).containsExactly("1");
        assertThat(worked).containsExactly("writer", "editor");
        assertThat(reasons).hasSize(4).allMatch(reason -> reason.startsWith("step 'edit'"));
        assertThat(owed()).isEmpty();
    }

    @Test
    void aLaterSlotThatFailsToStartDoesNotTakeItsPlace() {
        tickets.urgent(1);
        Agent once = worker("writer", assignment -> {
            if (worked.size() > 1) {
                throw new IllegalStateException("broken");
            }
            return "A draft.";
        });
        start(WATCHING, builder -> builder.agents(once).workflows(workflow(HOURLY + STEPS)));
        silenceFor(100);

        pass(101);

        assertThat(postedTo("#out")).containsExactly("A draft.");
    }

    @Test
    void workWhoseStepHasGoneIsParked() {
        tickets.urgent(1);
        startFlow(WATCHING, ON_EVENTS + STEPS);
        silenceFor(30);
        test.publish(updated(1));

        test.runtime().workflows().save(workflow(ON_EVENTS + STEPS.replace("name: check", "name: verify")), 1, "ana");
        pass(2);

        assertThat(parked().detail()).contains("step 'check'");
        assertThat(worked).containsExactly("writer");
    }

    @Test
    void anEmptyAnswerThatALaterStepWouldDeliverIsAskedForAgain() {
        Tool note = Tool.of("note", "Notes.", Id.class, (input, context) -> "Noted.")
                .withEffect(Tool.Effect.IDEMPOTENT);
        script = turn -> turn.index() == 0 ? call("note", Map.of("id", "1")) : say(paidCalls == 2 ? "" : "The draft.");
        start("tools: [note]", builder -> builder.tools(note).workflows(workflow(ON_EVENTS + """
                steps:
                  - {name: draft, agent: watcher}
                  - {name: post, output_kind: draft, destination: '#out'}
                """)));

        test.publish(updated(1));
        pass(1);

        assertThat(postedTo("#out")).containsExactly("The draft.");
    }
}
