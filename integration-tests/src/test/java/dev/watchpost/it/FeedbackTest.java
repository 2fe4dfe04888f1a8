package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.alert.Alert;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Opinion;
import dev.watchpost.backtest.eval.Eval;
import dev.watchpost.error.ConflictException;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.feedback.Precision;
import dev.watchpost.feedback.RatedAlert;
import dev.watchpost.feedback.Rating;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.store.Query;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;

class FeedbackTest extends WithRatings {
    private static final LocalDate DAY = LocalDate.parse("2026-03-02");

    private Precision precision() {
        return feedback.precision(DAY, DAY).get("watcher");
    }

    private JsonNode onlyCase() {
        List<JsonNode> cases = feedback.cases("watcher").orElseThrow().cases();
        assertThat(cases).hasSize(1);
        return cases.get(0);
    }

    private List<String> toldOperators() {
        test.clock().advance(Duration.ofMinutes(1));
        return test.notifier().posted().stream()
                .filter(message -> message.channel().equals("#ops"))
                .map(Notification::body)
                .toList();
    }

    @Test
    void anAlertCountsOnceAsMostPeopleRatedIt() {
        startAndScan(agent("watcher", DIRECT));
        String alert = alertOn(1);
        assertThat(runtime.alerts().get(alert).notification().asksForRating()).isFalse();

        feedback.markUseful(alert, Opinion.of("ana"));
        assertThat(feedback.markNotUseful(alert, Opinion.of(" ana ").withReason("a drill"))
                        .votes())
                .hasSize(1);
        assertThat(feedback.markUseful(alert, Opinion.of("bo")).rating()).isEqualTo(Rating.DISPUTED);
        assertThat(precision().rated()).isZero();
        assertThat(feedback.cases("watcher")).isEmpty();

        feedback.markUseful(alert, Opinion.of("cy"));
        assertThat(precision().useful()).isEqualTo(1);
        assertThat(feedback.list(Query.all().agent("watcher").state(Rating.USEFUL))
                        .items())
                .containsExactly(feedback.find(alert).orElseThrow());

        List.of("ana", "bo", "cy", "nobody").forEach(person -> feedback.withdraw(alert, person));
        assertThat(feedback.find(alert)).isEmpty();
        assertThat(feedback.precision(DAY, DAY)).isEmpty();
    }

    @Test
    void anAlertWithTwoDestinationsIsRatedAsOne() {
        startAndScan(agent("watcher", "alerts: {feedback: true, tags: {urgent: {to: ['#one', '#two']}}}\n" + DIRECT));
        List<Alert> copies = runtime.alerts().list(Query.all().subject("1")).items();

        copies.forEach(copy -> feedback.markUseful(copy.id(), Opinion.of("ana")));

        assertThat(precision().useful()).isEqualTo(1);
        assertThat(runtime.alerts().list(Query.all().subject("1")).items())
                .extracting(copy -> copy.notification().details().get("Rated"))
                .containsExactly("1 useful, 0 not useful", "1 useful, 0 not useful");
    }

    @Test
    void onlyAnAlertThatTheTenantCouldSeeIsRated() {
        startAndScan(agent("watcher", "limits: {alerts: 1}\n" + DIRECT));
        String notice = runtime.alerts().list(Query.all()).items().stream()
                .filter(message -> message.notification().kind() == Notification.Kind.NOTICE)
                .findFirst()
                .orElseThrow()
                .id();

        assertThatThrownBy(() -> feedback.markUseful(notice, Opinion.of("ana"))).isInstanceOf(ConflictException.class);
        assertThatThrownBy(() -> runtime.tenant("other").feedback().markUseful(alertOn(1), Opinion.of("ana")))
                .isInstanceOf(NotFoundException.class);
        assertThatThrownBy(() -> feedback.markUseful(alertOn(1), Opinion.of(" ")))
                .isInstanceOf(InvalidInputException.class);
        assertThatThrownBy(() ->
                        feedback.markNotUseful(alertOn(1), Opinion.of("ana").withReason("x".repeat(501))))
                .hasMessage("reason: must be at most 500 characters");
        assertThat(feedback.list(Query.all()).items()).isEmpty();
    }

    @Test
    void precisionHasItsIntervalCountMissesAndCost() {
        startAndScan(told(agent("watcher", "status: shadow\n" + JUDGED), "Look."));
        rate(1, 9);
        feedback.markMissed(99, "Watcher/Slow", Opinion.of("ana"));
        assertThat(precision().estimate()).isEmpty();
        assertThat(runtime.crew().health(DAY, DAY).toMarkdown())
                .contains("- `watcher`: too few ratings (9 of the 10 needed), 1 missed");

        rate(10, 10);

        Precision.Estimate estimate = precision().estimate().orElseThrow();
        assertThat(estimate.value()).isEqualTo(0.7);
        assertThat(estimate.low()).isCloseTo(0.3968, within(0.0001));
        assertThat(estimate.high()).isCloseTo(0.8922, within(0.0001));
        // Two calls, for 12 alerts of which 70% are taken to be useful.
        assertThat(precision().costOfUsefulAlert().orElseThrow()).isEqualByComparingTo("0.023809524");
        assertThat(precision().byVersion().get(1)).isEqualTo(precision());
        assertThat(runtime.crew().health(DAY, DAY).toMarkdown()).contains("""
                ## Precision

                - `watcher`: 70% useful (40% to 89%) of 10 rated, 1 missed, 0.03 a useful alert
                  - `slow`: too few ratings (0 of the 10 needed), 1 missed
                  - `urgent`: 70% useful (40% to 89%) of 10 rated
                """);
        assertThat(feedback.precision(DAY.plusDays(1), DAY.plusDays(9))).isEmpty();
        assertThat(runtime.tenant("other").feedback().precision(DAY, DAY)).isEmpty();
        assertThat(runtime.recentPrecision().get("watcher").estimate()).contains(estimate);
    }

    @Test
    void eachVersionBelowItsPrecisionIsToldOfOnce() {
        AgentDefinition watcher = agent("watcher", "min_precision: 0.75\n" + DIRECT);
        startAndScan(watcher);
        rate(2, 12);
        rate(1, 1);
        assertThat(toldOperators()).as("9 of 12 is at the line").isEmpty();

        feedback.markNotUseful(alertOn(4), Opinion.of("ana"));
        feedback.markUseful(alertOn(4), Opinion.of("ana"));
        feedback.markNotUseful(alertOn(4), Opinion.of("ana"));
        assertThat(toldOperators())
                .singleElement()
                .asString()
                .startsWith("Version 1: 67% useful (39% to 86%) of 12 rated");

        runtime.agents().save(watcher.toBuilder().name("Second").build(), 1, "ana");
        tickets.urgent(22);
        scan();
        for (int ticket = 13; ticket <= 22; ticket++) {
            assertThat(toldOperators()).hasSize(1);
            feedback.markNotUseful(alertOn(ticket), Opinion.of("ana"));
        }
        assertThat(toldOperators()).hasSize(2).last().asString().startsWith("Version 2: 0% useful (0% to 28%)");
        assertThat(precision().byVersion()).containsOnlyKeys(1, 2);
    }

    @Test
    void aMissIsOfATicketThatGotNoSuchAlert() {
        startAndScan(told(agent("watcher", "flags: [urgent]\n" + JUDGED), "Skip refunds."));

        feedback.markMissed(4, "watcher/urgent", Opinion.of("ana").withReason("money"));
        RatedAlert miss = feedback.markMissed("4", "watcher/urgent", Opinion.of("bo"));

        assertThat(miss.votes()).hasSize(2);
        assertThat(miss.runId()).contains(test.runs().get(0).id());
        assertThat(precision().missed()).isEqualTo(1);
        assertThatThrownBy(() -> feedback.markMissed(5, "watcher/urgent", Opinion.of("ana")))
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining(alertOn(5));
        assertThatThrownBy(() -> feedback.markMissed(4, "watcher/urgnet", Opinion.of("ana")))
                .hasMessage("tag: must be one of urgent");
        assertThatThrownBy(() -> feedback.markMissed("watcher/urgent", "4", Opinion.of("ana")))
                .hasMessageStartingWith("tag: must be a whole tag");
        assertThatThrownBy(() -> feedback.markMissed(4, "nobody/urgent", Opinion.of("ana")))
                .isInstanceOf(NotFoundException.class);

        List.of("ana", "bo").forEach(person -> feedback.withdraw(miss.id(), person));
        assertThat(place.column("SELECT run_id FROM wp_feedback_cases")).isEmpty();
    }

    @Test
    void aLaterEpisodeCanBeMissed() {
        startAndScan(agent("watcher", DIRECT.replace("    title:", "    rearm: on_resolve\n    title:")));
        assertThatThrownBy(() -> feedback.markMissed(5, "watcher/urgent", Opinion.of("ana")))
                .isInstanceOf(ConflictException.class);

        runtime.alerts().resolve(5, "ana");

        assertThat(feedback.markMissed(5, "watcher/urgent", Opinion.of("ana")).rating())
                .isEqualTo(Rating.MISSED);
    }

    @Test
    void feedbackIsAnEvalCaseThatExpectsWhatPeopleSaid() {
        AgentDefinition watcher = told(agent("watcher", JUDGED), "Skip refunds.");
        startAndScan(watcher);
        rate(3, 3);
        rate(5, 5);
        feedback.markMissed(4, "watcher/urgent", Opinion.of("ana"));

        assertThat(onlyCase().at("/watch/urgent/rows")).hasSize(12);
        assertThat(onlyCase().at("/expect/alerts").findValuesAsText("subject")).containsExactly("5", "4");
        assertThat(onlyCase().at("/expect/ignore")).hasSize(9);
        assertThat(onlyCase().at("/feedback/0/reasons/0").asText()).isEqualTo("a drill");
        assertThat(runtime.evals()
                        .run(Eval.builder(
                                        JdbcStore::temporary,
                                        feedback.cases("watcher").orElseThrow())
                                .agents(List.of(watcher))
                                .build())
                        .scores())
                .containsEntry("precision", 0.5)
                .containsEntry("recall", 0.5);
    }

    @Test
    void erasureReachesRatingsAndAnyCaseThatHoldsTheSubject() {
        startAndScan(told(agent("watcher", JUDGED), "Skip refunds."));
        rate(5, 6);
        test.clock().advance(Duration.ofDays(40));
        assertThat(onlyCase().toString()).contains("refund");

        runtime.erase(4);
        rate(7, 7);
        assertThat(onlyCase().toString()).doesNotContain("refund");

        runtime.erase(5);
        assertThat(feedback.list(Query.all()).items())
                .extracting(RatedAlert::subject)
                .containsExactly("7", "6");
        assertThat(place.column("SELECT subject FROM wp_case_subjects")).isEmpty();
    }

    @Test
    void deletingAnAgentDropsItsCasesAndKeepsItsRatings() {
        startAndScan(agent("watcher", JUDGED));
        rate(5, 5);
        assertThat(onlyCase().has("watch")).isTrue();

        runtime.agents().delete("watcher", "ana");

        assertThat(onlyCase().has("watch")).isFalse();
        assertThat(precision().useful()).isEqualTo(1);
    }
}
