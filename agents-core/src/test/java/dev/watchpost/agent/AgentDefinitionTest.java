package dev.watchpost.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.Problem;
import dev.watchpost.internal.Json;
import dev.watchpost.trigger.Condition;
import dev.watchpost.trigger.CronTrigger;
import dev.watchpost.trigger.Trigger;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AgentDefinitionTest {
    private static final WatchQuery STALE = WatchQuery.of("stale", "SELECT id AS subject FROM t");

    @Test
    void needsOnlyASlug() {
        AgentDefinition agent = AgentDefinition.builder("bare").build();
        assertThat(agent.name()).isEqualTo("bare");
        assertThat(agent.status()).isEqualTo(AgentStatus.ACTIVE);
        assertThat(agent.usesModel()).isTrue();
        assertThat(agent.limits()).isEqualTo(Limits.defaults());
        assertThat(agent.flags()).isEmpty();
    }

    @Test
    void survivesJsonAndItsBuilderWithEveryFieldSet() {
        List<Trigger> triggers = List.of(
                Trigger.cron("0 9 * * 1-5", ZoneOffset.ofHours(2))
                        .withMissed(CronTrigger.Missed.SKIP)
                        .withOverlap(CronTrigger.Overlap.QUEUE)
                        .withEnabled(false),
                Trigger.event("ticket_updated")
                        .withName("updates")
                        .withSubject("ticket.id")
                        .withCondition(Condition.of(Map.of("n", List.of(1L, new BigDecimal("2.50")))))
                        .withCooldown(Duration.ofHours(1))
                        .withCooldownPerTrigger(true)
                        .withDebounce(Duration.ofMillis(1500))
                        .withMaxWait(Duration.ofMinutes(2))
                        .withExpectEvery(Duration.ofDays(1)));
        Limits limits = Limits.defaults()
                .withModelCalls(1)
                .withToolCalls(2)
                .withIdenticalCalls(5)
                .withResultSize(6)
                .withAlerts(7)
                .withOutputTokens(8)
                .withConcurrentRuns(9)
                .withTime(Duration.ofSeconds(10));
        WatchQuery query = WatchQuery.of("stale", "SELECT 1 WHERE {{subject id}}")
                .withTitle("{a}")
                .withSummary("{b}");
        AgentDefinition agent = AgentDefinition.builder("full")
                .name("Full")
                .description("All of it")
                .status(AgentStatus.SHADOW)
                .channel("#a")
                .model("small")
                .fallbackModel("large")
                .instructions("Look.\n\n  Closely.")
                .triggers(triggers)
                .tools("query_data")
                .flags("full/late")
                .limits(limits)
                .watch(query)
                .reviewCoreMemory(true)
                .build();

        AgentDefinition stored = AgentDefinition.fromJson(Json.parse(Json.write(agent.toJson())));

        assertThat(stored)
                .isEqualTo(agent)
                .hasSameHashCodeAs(agent)
                .isEqualTo(agent.toBuilder().build());
        assertThat(stored).isNotEqualTo(agent.toBuilder().instructions("Look.").build());
        assertThat(stored.triggers()).isEqualTo(triggers);
        assertThat(stored.watch()).containsExactly(query);
        assertThat(stored.reviewsCoreMemory()).isTrue();
        assertThat(stored.limits())
                .extracting(
                        Limits::modelCalls,
                        Limits::toolCalls,
                        Limits::identicalCalls,
                        Limits::resultSize,
                        Limits::alerts,
                        Limits::outputTokens,
                        Limits::concurrentRuns,
                        Limits::time)
                .containsExactly(1, 2, 5, 6, 7, 8, 9, Duration.ofSeconds(10));
        assertThat(stored.description()).isEqualTo("All of it");
        assertThat(stored.model()).contains("small");
        assertThat(stored.fallbackModel()).contains("large");
        assertThat(stored.flags()).containsExactly("late");
    }

    @Test
    void holdsTheBuilderToTheRulesOfAFile() {
        AgentDefinition.Builder builder = AgentDefinition.builder("auditor")
                .noModel()
                .fallbackModel("large")
                .triggers(Trigger.event("e"), Trigger.event("e").withCooldown(Duration.ofHours(1)))
                .flags("other/late")
                .watch(STALE, STALE.withTitle("Stale"));

        assertThatThrownBy(builder::build)
                .isInstanceOfSatisfying(
                        InvalidInputException.class,
                        e -> assertThat(e.problems())
                                .extracting(Problem::where)
                                .containsExactly(
                                        "triggers[1]",
                                        "flags[0]",
                                        "watch[0].title",
                                        "watch[0].sql",
                                        "watch[1].tag",
                                        "watch[1].sql",
                                        "fallback_model",
                                        "channel"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Auditor", "a/b", "a b", "-a", "../a"})
    void refusesAMalformedSlug(String slug) {
        assertThatThrownBy(() -> AgentDefinition.builder(slug).build())
                .isInstanceOf(InvalidInputException.class)
                .hasMessageStartingWith("id: ");
    }

    @Test
    void needsAChannelOnlyToAlert() {
        assertThat(AgentDefinition.builder("a")
                        .tools("query_data")
                        .watch(STALE)
                        .build()
                        .channel())
                .isEmpty();
        assertThatThrownBy(() ->
                        AgentDefinition.builder("a").tools("alert_conversation").build())
                .hasMessageStartingWith("channel: is required");
    }

    @Test
    void refusesToRunWithNeitherModelNorWatchQuery() {
        assertThatThrownBy(() ->
                        AgentDefinition.builder("a").channel("#a").noModel().build())
                .hasMessageStartingWith("model: 'none' needs watch queries");
    }
}
