package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.failWith;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.watchpost.AgentRuntime;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.crew.Crew;
import dev.watchpost.crew.CrewHealth;
import dev.watchpost.crew.CrewHealth.Figure;
import dev.watchpost.crew.CrewHealth.Measure;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.Usage;
import dev.watchpost.run.Approval;
import dev.watchpost.run.RunRequest;
import dev.watchpost.spend.Price;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.workflow.WorkflowDefinition;
import dev.watchpost.workflow.WorkflowFiles;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.Test;

class CrewHealthTest extends OnBothDatabases {
    private static final LocalDate THIRD_MONDAY = LocalDate.of(2026, 3, 16);
    private static final Usage A_CENT = new Usage(0, 0, 0, 100);
    private static final String PASS = "{\"verdict\": \"pass\"}";
    private static final String REVISE = "{\"verdict\": \"revise\", \"reasons\": [\"too long\"]}";

    private final ScriptedModel model = ScriptedModel.of().named("m");

    @Test
    void saysInsufficientDataUntilThereAreTwoWeeksOfIt() {
        start(builder -> {});
        assertThat(health().hasSufficientData()).isFalse();
        answer("done");
        test.run("writer");

        test.clock().advance(Duration.ofDays(14).minusSeconds(1));
        CrewHealth early = crew().health(THIRD_MONDAY.minusWeeks(2), THIRD_MONDAY);
        assertThat(early.figures()).isEmpty();
        assertThat(early.toMarkdown()).contains("Insufficient data", "`writer`: 0.01");

        test.clock().advance(Duration.ofSeconds(1));
        assertThat(crew().health(THIRD_MONDAY.minusWeeks(2), THIRD_MONDAY).figures())
                .isNotEmpty();
        assertThat(crew().health(THIRD_MONDAY.minusWeeks(2), THIRD_MONDAY.minusDays(1))
                        .hasSufficientData())
                .isFalse();
        assertThat(health().toMarkdown()).endsWith("No work ended on these days.");
    }

    @Test
    void countsEachPieceOfWorkOnceAndKeepsItsFiguresPastRetention() {
        AgentRuntime runtime = startTwoWeeksAgo();
        answer("done");
        test.publish(updated(1));
        model.then(failWith(ModelException.Kind.PERMANENT));
        String failed = test.run("writer").id();
        crew().recordTakeOver(failed, "ana");
        crew().recordTakeOver(failed, "bo");

        answer("draft", PASS);
        test.run("note");
        runtime.approvals().approve(pending(), "ana");
        answer("draft", REVISE, "draft", REVISE, "draft", PASS);
        String edited = test.run("note").id();
        runtime.approvals().approveWithEdits(pending(), "ana", "better");
        crew().recordReassignment(
                        runtime.runs()
                                .list(Query.all().run(edited))
                                .items()
                                .get(0)
                                .id(),
                        "ana");
        answer("draft", PASS);
        test.run("note");
        runtime.approvals().reject(pending(), "ana", "no");

        answer("unseen");
        test.run("on-trial");
        runtime.runs().cancel(runtime.run("writer"), "ana");
        test.clock().runDue();

        List<Tuple> expected = List.of(
                tuple(Measure.EVENT_TRIGGERED, 0.2, 5L, false),
                tuple(Measure.APPROVAL_RATE, 2.0 / 3, 3L, false),
                tuple(Measure.FINISHED_UNEDITED, 0.4, 5L, true),
                tuple(Measure.MEDIAN_ROUNDS, 2.0, 2L, false),
                tuple(Measure.TAKEN_OVER, 0.2, 5L, false),
                tuple(Measure.NOT_REASSIGNED, 0.8, 5L, false));
        assertThat(health().figures())
                .extracting(Figure::measure, Figure::value, Figure::base, Figure::missesTarget)
                .isEqualTo(expected);
        assertThat(health().toMarkdown()).isEqualTo("""
                ## Crew health, 2026-03-16 to 2026-03-22

                - Started by an event: 20% of 5 runs
                - Requests approved: 66.67% of 3 requests
                - Finished with no human edit: 40% of 5 runs (target 70% or more) **missed**
                - Median rounds to converge: 2 over 2 runs (target 2 or fewer)
                - Finished by someone else: 20% of 5 runs (target 20% or less)
                - Not reassigned: 80% of 5 runs (target 80% or more)

                ## Cost per agent

                - `writer`: 0.06
                - `critic`: 0.05
                - `on-trial`: 0.01""");
        test.clock().advance(Duration.ofDays(32));
        assertThat(health().figures())
                .extracting(Figure::measure, Figure::value, Figure::base, Figure::missesTarget)
                .isEqualTo(expected);
    }

    @Test
    void averagesTheHostsOwnOutcomes() {
        AgentRuntime runtime = startTwoWeeksAgo();
        answer("one", "two");
        String first = test.run("writer").id();
        String second = test.run(RunRequest.of("writer").withSubject(42)).id();

        crew().recordOutcome(first, "minutes-saved", 99);
        crew().recordOutcome(first, "minutes-saved", 10);
        crew().recordOutcome(second, "minutes-saved", 2.5);

        assertThat(health().outcomes())
                .extracting(CrewHealth.Outcome::name, CrewHealth.Outcome::count, CrewHealth.Outcome::mean)
                .containsExactly(tuple("minutes-saved", 2L, 6.25));
        assertThatThrownBy(() -> crew().recordOutcome(first, "<!channel>", 1))
                .isInstanceOf(InvalidInputException.class);
        assertThatThrownBy(() -> crew().recordOutcome(first, "x", Double.NaN))
                .isInstanceOf(InvalidInputException.class);
        assertThatThrownBy(() -> runtime.tenant("other").crew().recordTakeOver(first, "eve"))
                .isInstanceOf(NotFoundException.class);
        runtime.erase(42);
        assertThat(health().toMarkdown()).endsWith("- `minutes-saved`: mean 10 of 1");
    }

    @Test
    void postsEachWeekOnceWhateverTheNodesAndRestarts() {
        Consumer<RuntimeBuilder> weekly = builder -> builder.billingZone(ZoneId.of("America/New_York"))
                .crewDigest("#crew", DayOfWeek.MONDAY, LocalTime.of(9, 0));
        start(weekly);
        start(weekly);
        answer("done");
        test.run("writer");

        test.clock().advanceTo(Instant.parse("2026-03-09T12:59:59Z"));
        assertThat(test.notifier().posted()).hasSize(1);
        test.restart();
        test.clock().advanceTo(Instant.parse("2026-03-09T13:00:00Z"));
        test.restart();
        test.clock().advanceTo(Instant.parse("2026-03-15T00:00:00Z"));

        assertThat(test.notifier().posted()).hasSize(2).last().satisfies(digest -> {
            assertThat(digest.channel()).isEqualTo("#crew");
            assertThat(digest.body()).contains("2026-03-02 to 2026-03-08", "Insufficient data", "`writer`: 0.01");
        });

        test.restart(builder -> {});
        test.clock().advance(Duration.ofDays(7));
        assertThat(test.notifier().posted()).hasSize(2);
        test.restart(weekly);
        test.clock().advance(Duration.ofDays(7));
        assertThat(test.notifier().posted()).hasSize(3);
    }

    private AgentRuntime startTwoWeeksAgo() {
        AgentRuntime runtime = start(builder -> {});
        answer("the first run");
        test.run("writer");
        test.clock().advance(Duration.ofDays(14));
        return runtime;
    }

    private AgentRuntime start(Consumer<RuntimeBuilder> more) {
        WorkflowDefinition note = WorkflowFiles.parse("note.yaml", """
                channel: "#review"
                steps:
                  - {name: draft, agent: writer}
                  - {name: audit, agent: critic, reviewer: true, on_failure: draft}
                  - {name: sign, output_kind: draft, approval: true}
                """);
        return test.start(builder -> more.accept(builder.model(model)
                .price("m", Price.perMillion("0", "100"))
                .agents(
                        agent("writer", "triggers: [{event: ticket_updated, subject: ticket.id, debounce: 0s}]"),
                        agent("critic", ""),
                        agent("on-trial", "status: shadow"))
                .workflows(note)));
    }

    private void answer(String... texts) {
        Stream.of(texts).forEach(text -> model.then(say(text).withUsage(A_CENT)));
    }

    private String pending() {
        return test.runtime()
                .approvals()
                .list(Query.all().state(Approval.State.PENDING))
                .items()
                .get(0)
                .id();
    }

    private Crew crew() {
        return test.runtime().crew();
    }

    private CrewHealth health() {
        return crew().health(THIRD_MONDAY, THIRD_MONDAY.plusDays(6));
    }
}
