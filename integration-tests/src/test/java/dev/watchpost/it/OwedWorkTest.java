package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.watchpost.alert.Alerts;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Silence;
import dev.watchpost.alert.SubjectDetails;
import dev.watchpost.error.ConflictException;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.Usage;
import dev.watchpost.run.OwedWork;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunRequest;
import dev.watchpost.run.Runs;
import dev.watchpost.spend.Price;
import dev.watchpost.store.Query;
import dev.watchpost.tool.Tool;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trigger.Event;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a run leaves undone is tried again, or parked and told. */
class OwedWorkTest extends WithFaults {
    private static final String DIRECT = "model: none\n" + ON_EVENTS + Tickets.WATCH;
    private static final String WATCHED = ALERTS + ON_EVENTS + Tickets.WATCH;
    private static final String BAD_SQL = DIRECT.replace("priority = 'urgent'", "json(title) > 0");

    private void publish(int from, int to) {
        IntStream.rangeClosed(from, to).forEach(id -> test.publish(updated(id).withId("e" + id)));
    }

    @Test
    void aFailedRunIsTriedAgainByANewOneThatNamesIt() {
        tickets.urgent(1);
        start(WATCHED);
        modelFault = unavailable();
        publish(1, 1);
        Run failed = test.runs().get(0);
        assertThat(failed.reason()).contains(RunReason.MODEL_UNAVAILABLE);
        assertThat(owed())
                .singleElement()
                .satisfies(work -> assertThat(work.nextAttempt())
                        .contains(test.clock().instant().plusSeconds(30)));
        assertThat(test.runtime().awaitIdle(Duration.ZERO)).isTrue();
        assertThat(test.runtime().health().owedWork()).isOne();

        modelFault = null;
        test.restart();
        pass(1);

        assertThat(alerted()).containsExactly("1");
        assertThat(test.runs().get(1).retryOf()).contains(failed.id());
        assertThat(owed()).isEmpty();
        assertThat(place.count("wp_attempts")).isZero();
        assertThat(test.runtime().explainEvent("e1").toString()).contains("will be tried again at", "sent");
    }

    @Test
    void anOutageCostsFewRunsAndIsToldOnceAtEachEnd() {
        tickets.urgent(30);
        start(DIRECT);
        dataFault = refused();
        publish(1, 30);
        assertThat(failedRuns()).hasSize(3);
        assertThat(test.runtime().health().openBreakers()).containsExactly("default: the agents' data");
        pass(60);
        assertThat(failedRuns()).hasSizeLessThan(40);
        assertThat(failedRuns().stream().map(Run::subject).distinct())
                .as("probes rotate")
                .hasSizeGreaterThan(25);
        tickets.execute("UPDATE tickets SET priority = 'low' WHERE id = 7");

        dataFault = null;
        pass(4);

        assertThat(alerted()).hasSize(29).doesNotHaveDuplicates().doesNotContain("7");
        assertThat(notices())
                .extracting(Notification::title)
                .containsExactly("Work is waiting for the agents' data", "The wait for the agents' data is over");
        assertThat(test.runtime().health().openBreakers()).isEmpty();
    }

    @Test
    void aRunByHandGoesPastAnOpenBreakerAndClosesIt() {
        tickets.urgent(5);
        start(DIRECT);
        dataFault = refused();
        publish(1, 5);
        dataFault = null;

        test.run(RunRequest.of("watcher").withSubject(1));

        assertThat(alerted()).hasSize(5);
    }

    @Test
    void workThatAnOutageParkedRunsWhenItEnds() {
        tickets.urgent(4);
        start(DIRECT, builder -> builder.retention(Duration.ofDays(1)));
        dataFault = refused();
        publish(1, 4);
        pass(50 * 60);
        assertThat(test.runtime().health().parkedWork()).isEqualTo(4);
        assertThat(notices())
                .extracting(Notification::title)
                .contains("4 pieces of work are parked (the agents' data)")
                .hasSize(2);
        assertThat(test.runtime().events(Query.all()).items())
                .as("past retention")
                .hasSize(4);

        dataFault = null;
        pass(20);

        assertThat(alerted()).hasSize(4);
        assertThat(owed()).isEmpty();
    }

    @Test
    void manyEventsAndSlotsInAnOutageMakeOnePieceOfWorkEach() {
        tickets.urgent(1);
        start("model: none\ntriggers: [{event: ticket_updated, subject: ticket.id}, {cron: '*/5 * * * *', zone: UTC}]\n"
                + Tickets.WATCH);
        dataFault = refused();
        test.clock().advance(Duration.ofSeconds(7));
        for (int i = 0; i < 8; i++) {
            test.publish(updated(1));
            pass(5);
        }

        assertThat(owed()).extracting(OwedWork::subject).containsExactlyInAnyOrder(Optional.of("1"), Optional.empty());
    }

    @Test
    void badSqlIsParkedAtOnceToldOnceAndRunsWithTheNextVersion() {
        tickets.urgent(3);
        start(BAD_SQL);
        publish(1, 3);
        pass(120);
        assertThat(test.runs()).hasSize(3);
        assertThat(notices()).singleElement().satisfies(notice -> {
            assertThat(notice.title()).isEqualTo("3 pieces of work are parked (watcher: watch_failed)");
            assertThat(notice.body()).contains("watcher on 2", "malformed JSON");
        });

        test.runtime().agents().save(agent("watcher", DIRECT), 1, "ana");
        pass(0);

        assertThat(alerted()).containsExactly("1", "2", "3");
    }

    @Test
    void anOperatorRetriesOneOrAllOfACauseOrDismisses() {
        tickets.urgent(4);
        start(WATCHED);
        modelFault = new ModelException(ModelException.Kind.PERMANENT, "HTTP 401");
        publish(1, 4);
        modelFault = null;
        Runs runs = test.runtime().runs();
        List<OwedWork> newestFirst = owed();

        runs.dismiss(newestFirst.get(0).id(), "ana");
        String run = runs.retry(newestFirst.get(1).id(), "ana");
        assertThatThrownBy(() -> runs.retry(newestFirst.get(1).id(), "bo")).isInstanceOf(ConflictException.class);
        assertThatThrownBy(() -> test.runtime()
                        .tenant("other")
                        .runs()
                        .retry(newestFirst.get(2).id(), "bo"))
                .isInstanceOf(NotFoundException.class);
        assertThat(runs.retryAll("another cause", "ana")).isZero();
        assertThat(runs.retryAll(newestFirst.get(2).cause(), "ana")).isEqualTo(2);
        pass(0);

        assertThat(alerted()).containsExactlyInAnyOrder("1", "2", "3");
        assertThat(runs.get(run).labels()).containsEntry("retried_by", "ana");
        assertThat(trail(4)).endsWith(TrailEntry.Outcome.NO_LONGER_OWED);
        assertThat(owed()).isEmpty();
    }

    @Test
    void aScanClosesWorkThatItHasDoneButNotWorkThatItLeftWaiting() {
        tickets.urgent(3);
        start("limits: {alerts: 2}\n" + DIRECT);
        dataFault = new InvalidInputException("", "no rights");
        publish(1, 3);
        dataFault = null;

        test.run("watcher");
        assertThat(owed()).extracting(work -> work.subject().orElseThrow()).contains("3");
        test.run("watcher");

        assertThat(owed()).isEmpty();
        assertThat(alerted()).hasSize(3);
    }

    @Test
    void aPauseACancelAndAnErasureCallWorkOff() {
        tickets.urgent(3);
        start(WATCHED);
        modelFault = new ModelException(ModelException.Kind.PERMANENT, "HTTP 401");
        publish(1, 3);

        test.runtime().erase(3);
        test.runtime().runs().cancel(test.runtime().runs().retry(owed().get(0).id(), "ana"), "ana");
        assertThat(parked().subject()).contains("1");
        test.runtime().agents().pause("watcher");

        assertThat(owed()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aHostSaysWhichOfItsExceptionsPass(boolean saysSo) {
        tickets.urgent(9);
        start(
                DIRECT,
                builder -> builder.passingFaults(thrown -> saysSo && thrown instanceof ArithmeticException)
                        .subjects((tenant, subject) -> {
                            if (subject.equals("1")) {
                                throw new IllegalStateException(new ArithmeticException());
                            }
                            return Optional.of(SubjectDetails.none());
                        }));

        for (int id = 1; id <= 9; id++) {
            publish(id, id);
            test.clock().advance(Duration.ofSeconds(10));
        }
        pass(60);

        assertThat(alerted()).hasSize(8);
        assertThat(owed())
                .extracting(OwedWork::state)
                .containsExactly(saysSo ? OwedWork.State.WAITING : OwedWork.State.PARKED);
        assertThat(test.runtime().health().openBreakers())
                .as("one subject's fault is no outage")
                .isEmpty();
    }

    @Test
    void aModelsRetryAfterIsKept() {
        tickets.urgent(1);
        start(WATCHED);
        modelFault = new ModelException(ModelException.Kind.PASSING, "HTTP 429", Duration.ofHours(1), null);
        publish(1, 1);
        modelFault = null;

        pass(59);
        assertThat(model.calls()).isOne();
        pass(1);

        assertThat(alerted()).containsExactly("1");
    }

    @Test
    void aMonthlyBudgetPutsWorkOffUntilNextMonth() {
        tickets.urgent(2);
        script = turn -> turn.index() == 0 ? alertAll(turn) : say("Done.").withUsage(new Usage(1_000_000, 0, 0, 0));
        start("budget: {per_month: 1}\n" + WATCHED, builder -> builder.price("scripted", Price.perMillion("1", "1")));
        publish(1, 2);
        assertThat(owed())
                .singleElement()
                .satisfies(work -> assertThat(work.nextAttempt()).contains(Instant.parse("2026-04-01T00:00:00Z")));

        test.clock().advanceTo(Instant.parse("2026-04-01T00:00:00Z"));

        assertThat(alerted()).containsExactly("1", "2");
    }

    @Test
    void aSilenceOnlyPutsAnAlertOffUntilItEndsOrIsLifted() {
        tickets.urgent(2);
        start(DIRECT);
        Alerts alerts = test.runtime().alerts();
        alerts.silence(Silence.Scope.of(null, null, "1"), START.plusSeconds(3600), "", "ana");
        Silence lifted = alerts.silence(Silence.Scope.of(null, null, "2"), START.plusSeconds(9000), "", "ana");
        publish(1, 2);

        alerts.lift(lifted.id(), "ana");
        pass(59);
        assertThat(alerted()).containsExactly("2");
        pass(1);

        assertThat(alerted()).containsExactly("2", "1");
        assertThat(notices()).isEmpty();
    }

    @Test
    void aRowThatCannotBeUsedIsParkedOnceWhileTheOthersGoOnAndClosedWhenItIsMended() {
        tickets.urgent(4);
        tickets.execute("UPDATE tickets SET title = hex(zeroblob(600000)) WHERE id = 2");
        tickets.execute("UPDATE tickets SET title = 'none' WHERE id = 3");
        start("model: none\n" + HOURLY + Tickets.WATCH.replace("SELECT id", "SELECT iif(title = 'none', NULL, id)"));
        pass(200);
        assertThat(alerted()).as("%s", owed()).containsExactly("1", "4");
        assertThat(owed()).hasSize(2);
        assertThat(notices())
                .singleElement()
                .satisfies(notice -> assertThat(notice.body()).contains("the row of 2", "its subject must be"));

        tickets.execute("UPDATE tickets SET title = 'mended'");
        pass(60);

        assertThat(alerted()).hasSize(4);
        assertThat(owed()).isEmpty();
    }

    @Test
    void aFailureStartsNoCooldown() {
        tickets.urgent(1);
        start(WATCHED.replace("ticket.id}", "ticket.id, cooldown: 1h}"));
        modelFault = new ModelException(ModelException.Kind.PERMANENT, "HTTP 401");
        test.publish(updated(1));
        modelFault = null;

        test.publish(updated(1));

        assertThat(alerted()).containsExactly("1");
        assertThat(owed()).isEmpty();
    }

    @Test
    void aWorkflowThatCouldNotStartIsOwedAndOneThatFailedLaterIsNot() {
        tickets.urgent(1);
        script = turn -> say("A draft.");
        start(
                Tickets.WATCH,
                builder -> builder.agents(broken("editor"))
                        .workflows(
                                workflow(
                                        ON_EVENTS
                                                + "steps: [{name: draft, agent: watcher, destination: '#out'}, {name: edit, agent: editor}]")));
        dataFault = refused();
        publish(1, 1);
        assertThat(owed())
                .extracting(OwedWork::agent, OwedWork::cause)
                .containsExactly(tuple("flow", "the agents' data"));
        pass(10);

        dataFault = null;
        pass(60);

        assertThat(postedTo("#out")).containsExactly("A draft.");
        assertThat(owed()).isEmpty();
    }

    @Test
    void eachEventThatMeetsARowWithNoSubjectIsParked() {
        tickets.urgent(2);
        tickets.execute("UPDATE tickets SET title = NULL");
        start(
                "model: none\n" + ON_EVENTS
                        + "watch: [{tag: urgent, title: Look, sql: 'SELECT title AS subject FROM q_tickets t WHERE {{subject t.id}}'}]");
        publish(1, 2);

        tickets.execute("UPDATE tickets SET title = id");
        test.runtime().runs().retryAll(owed().get(0).cause(), "ana");
        pass(1);

        assertThat(alerted()).containsExactlyInAnyOrder("1", "2");
    }

    @Test
    void aWorkflowWhoseFirstStepLeavesItsWorkOwedDoesNotGoOnAsWell() {
        script = turn -> paidCalls == 1 ? call("no_such_tool") : say(paidCalls == 2 ? "I gave up." : "A draft.");
        start(
                "",
                builder -> builder.workflows(
                        workflow(ON_EVENTS + "steps: [{name: draft, agent: watcher, destination: '#out'}]")));

        publish(1, 1);
        pass(5);

        assertThat(postedTo("#out")).doesNotContain("I gave up.").hasSize(1);
    }

    @Test
    void aLaterStepThatCouldNotCheckIsTriedAgainAndNotDelivered() {
        AtomicInteger lookUps = new AtomicInteger();
        Tool crm = Tool.of("crm", "Looks up.", Id.class, (id, context) -> {
                    if (lookUps.incrementAndGet() == 1) {
                        throw refused();
                    }
                    return "gold";
                })
                .withEffect(Tool.Effect.NONE);
        script = turn -> turn.toolNames().contains("crm") && turn.index() == 0
                ? call("crm", new Id("1"))
                : say(turn.answers().stream().anyMatch(ToolAnswer::error) ? "I could not check." : "Checked.");
        start(
                "",
                builder -> builder.tools(crm)
                        .agents(agent("editor", "tools: [crm]"))
                        .workflows(workflow(ON_EVENTS + """
                                steps: [{name: draft, agent: watcher}, {name: edit, agent: editor, retry: 1, destination: '#out'}]""")));

        publish(1, 1);
        pass(5);

        assertThat(postedTo("#out")).containsExactly("Checked.");
    }

    @Test
    void aSlotThatARunningNodeServesLateIsNotMissed() throws InterruptedException {
        tickets.urgent(1);
        start("model: none\ntriggers: [{cron: '5 * * * *', zone: UTC, missed: skip}]\n" + Tickets.WATCH);

        test.clock().pause(Duration.ofMinutes(30));
        pass(0);

        assertThat(alerted()).containsExactly("1");
    }

    @Test
    void maxWaitHoldsWhenAnotherTriggerJoins() {
        tickets.urgent(1);
        start("""
                model: none
                triggers:
                  - {event: ticket_updated, subject: ticket.id, debounce: 5s, max_wait: 5s}
                  - {event: noted, debounce: 30m, max_wait: 1h}
                """ + Tickets.WATCH);
        test.publish(updated(1));
        test.publish(Event.of("noted", Map.of()).withSubject(1));

        test.clock().advance(Duration.ofSeconds(5));

        assertThat(alerted()).containsExactly("1");
    }

    @Test
    void aTriggerNamedScanDoesNotHoldUpTheSchedule() {
        tickets.urgent(1);
        start("model: none\ntriggers: [{name: scan, event: noted, debounce: 30m}, {cron: '5 * * * *', zone: UTC}]\n"
                + Tickets.WATCH);
        test.publish(Event.of("noted", Map.of()));

        pass(5);

        assertThat(alerted()).containsExactly("1");
    }
}
