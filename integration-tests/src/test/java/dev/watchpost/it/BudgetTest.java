package dev.watchpost.it;

import static dev.watchpost.spend.Budget.Period.PER_MONTH;
import static dev.watchpost.spend.Budget.Period.PER_RUN;
import static dev.watchpost.spend.Budget.Period.TOTAL;
import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.failWith;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.watchpost.AgentRuntime;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.TenantScope;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.Usage;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunRequest;
import dev.watchpost.run.RunStatus;
import dev.watchpost.spend.Budget;
import dev.watchpost.spend.BudgetUse;
import dev.watchpost.spend.DailySpend;
import dev.watchpost.spend.Price;
import dev.watchpost.spend.UsageRecord;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.tool.Tool;
import dev.watchpost.workflow.WorkflowDefinition;
import dev.watchpost.workflow.WorkflowFiles;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Input is free here and a reply has at most 1,000 tokens, so the worst case of every call is 0.10. */
class BudgetTest extends OnBothDatabases {
    private static final Price PRICE = Price.perMillion("0", "100");
    private static final YearMonth MARCH = YearMonth.of(2026, 3);

    /** Stands for the process dying. */
    private static final class Crash extends Error {}

    record Nothing() {}

    @Test
    void recordsWhatEachCallCostWithoutRoundingToCents() {
        ScriptedModel model = ScriptedModel.of(
                call("noop").withUsage(new Usage(100, 2000, 8000, 200)),
                say("done").withUsage(new Usage(2000, 0, 8000, 200)));
        AgentRuntime runtime = start(
                model, builder -> builder.price("m", Price.perMillion("3", "15").withCache("3.75", "0.30")), "");

        Run run = test.run("a");

        assertThat(run.cost()).isEqualTo("0.0246");
        assertThat(records())
                .extracting(
                        record -> record.cost().orElseThrow().toString(),
                        UsageRecord::runId,
                        UsageRecord::model,
                        UsageRecord::estimated)
                .containsExactly(tuple("0.0114", run.id(), "m", false), tuple("0.0132", run.id(), "m", false));
        assertThat(runtime.spend().byDay(MARCH.atDay(2), MARCH.atDay(2)))
                .extracting(
                        DailySpend::day,
                        DailySpend::agent,
                        DailySpend::calls,
                        DailySpend::usage,
                        DailySpend::cost,
                        DailySpend::estimated)
                .containsExactly(tuple(
                        MARCH.atDay(2),
                        "a",
                        2L,
                        new Usage(2100, 2000, 16_000, 400),
                        new BigDecimal("0.0246"),
                        BigDecimal.ZERO));
    }

    @Test
    void stopsARunBeforeTheCallThatCouldPassItsBudget() {
        ScriptedModel model = ScriptedModel.reacting(turn -> call("noop").withUsage(output(1000)));
        start(model, "budget: {per_run: 0.25}");

        Run run = test.run("a");

        assertThat(run.reason()).contains(RunReason.BUDGET_EXHAUSTED);
        assertThat(run.detail())
                .isEqualTo(
                        "the per-run budget of a has run out: 0.20 of 0.25 is spent, and the next call could cost 0.10");
        assertThat(model.calls()).isEqualTo(2);
        assertThat(test.run("a").modelCalls()).as("the next run has its own").isEqualTo(2);
        assertThat(postedTitles()).isEmpty();
    }

    @Test
    void warnsOnceStopsAtTheLimitAndStartsAgainNextMonth() {
        start(costing(1000), "budget: {per_month: 1}");

        run(7);
        assertThat(postedTitles()).isEmpty();
        run(3);
        assertThat(postedTitles()).containsExactly("The monthly budget of a is 80% used");
        test.restart();
        run(2);

        assertThat(test.runs().subList(0, 10)).allMatch(run -> run.status() == RunStatus.SUCCEEDED);
        assertThat(test.runs().subList(10, 12))
                .allMatch(run -> run.reason().orElseThrow() == RunReason.BUDGET_EXHAUSTED);
        assertThat(postedTitles())
                .containsExactly("The monthly budget of a is 80% used", "The monthly budget of a has run out");
        assertThat(test.runtime().spend().budgets())
                .extracting(BudgetUse::owner, BudgetUse::period, BudgetUse::limit, BudgetUse::spent)
                .containsExactly(tuple("a", PER_MONTH, BigDecimal.ONE, BigDecimal.ONE));

        test.clock().advanceTo(Instant.parse("2026-04-01T00:00:00Z"));
        run(8);
        assertThat(postedTitles()).hasSize(3).last().isEqualTo("The monthly budget of a is 80% used");
    }

    @Test
    void aMonthBeginsInTheBillingZoneAndATotalNeverDoes() {
        start(
                costing(1000),
                builder -> builder.billingZone(ZoneId.of("America/New_York")),
                "budget: {per_month: 0.1, total: 0.2}");
        run(1);

        test.clock().advanceTo(Instant.parse("2026-04-01T03:59:00Z"));
        assertThat(test.run("a").detail()).startsWith("the monthly budget of a");
        test.clock().advanceTo(Instant.parse("2026-04-01T04:00:00Z"));
        assertThat(test.run("a").status()).isEqualTo(RunStatus.SUCCEEDED);
        test.clock().advanceTo(Instant.parse("2026-05-01T04:00:00Z"));
        assertThat(test.run("a").detail()).startsWith("the total budget of a");
    }

    @Test
    void aTenantsBudgetCoversAllItsAgentsAndNoOtherTenant() {
        AgentRuntime runtime = start(
                costing(1000),
                builder -> builder.agents(spender("b", ""))
                        .budgetPerTenant(tenant -> Budget.none().with(PER_MONTH, tenant.equals("big") ? "5" : "0.2")),
                "budget: {per_month: 9}");
        test.run("a");
        test.run("b");

        assertThat(test.run("a").detail()).startsWith("the monthly budget of tenant default has run out");
        TenantScope big = runtime.tenant("big");
        assertThat(big.runs().await(big.run("a"), Duration.ofSeconds(1)).status())
                .isEqualTo(RunStatus.SUCCEEDED);
        assertThat(big.spend().budgets())
                .extracting(BudgetUse::owner, BudgetUse::period, BudgetUse::limit, BudgetUse::spent)
                .containsExactly(
                        tuple("", PER_MONTH, new BigDecimal("5"), new BigDecimal("0.1")),
                        tuple("a", PER_MONTH, new BigDecimal("9"), new BigDecimal("0.1")));
        assertThat(big.spend().records(MARCH, Query.all()).items()).hasSize(1);
    }

    @Test
    void aWorkflowsBudgetCoversItsStepsTogetherAndNotTheirAgentsOtherRuns() {
        WorkflowDefinition flow = WorkflowFiles.parse("flow.yaml", """
                budget: {per_run: 0.25, per_month: 0.3}
                steps: [{name: one, agent: a}, {name: two, agent: a}, {name: three, agent: a}]""");
        AgentRuntime runtime = start(costing(1000), builder -> builder.workflows(flow), "");
        run(2);

        Run first = test.run("flow");
        Run second = test.run("flow");

        assertThat(List.of(first, second)).allMatch(run -> run.reason().orElseThrow() == RunReason.BUDGET_EXHAUSTED);
        assertThat(first.detail()).contains("the per-run budget of flow");
        assertThat(second.detail()).contains("the monthly budget of flow");
        assertThat(List.of(first.cost(), second.cost())).map(String::valueOf).containsExactly("0.2", "0.1");
        assertThat(records())
                .filteredOn(record -> record.workflow().equals(Optional.of("flow")))
                .hasSize(3);
        assertThat(runtime.spend().byDay(MARCH.atDay(2), MARCH.atDay(2)))
                .extracting(DailySpend::cost)
                .containsExactly(new BigDecimal("0.5"));
    }

    @Test
    void aBudgetThatIsSetLaterCountsWhatWasSpentAndCanBeRaised() {
        AgentRuntime runtime = start(costing(1000), "");
        run(2);

        runtime.agents().save(spender("a", "budget: {per_month: 0.2}"), 1, "ana");
        assertThat(test.run("a").reason()).contains(RunReason.BUDGET_EXHAUSTED);
        runtime.agents().save(spender("a", "budget: {per_month: 0.3}"), 2, "ana");
        assertThat(test.run("a").reason()).contains(RunReason.COMPLETED);
    }

    @Test
    void chargesAnAttemptInDoubtAtItsWorstCaseAndOneTurnedAwayAtNothing() {
        start(
                ScriptedModel.of(
                        failWith(ModelException.Kind.PASSING),
                        failWith(ModelException.Kind.IN_DOUBT),
                        say("ok").withUsage(output(100))),
                "");

        Run run = test.runtime().runs().await(test.runtime().run("a"), Duration.ofMinutes(1));

        assertThat(run.cost()).isEqualTo("0.11");
        assertThat(costs()).containsExactly("0.01", "0.1 estimated", "0");
        assertThat(test.runtime().spend().byDay(MARCH.atDay(1), MARCH.atEndOfMonth()))
                .extracting(DailySpend::calls, DailySpend::estimated)
                .containsExactly(tuple(3L, new BigDecimal("0.1")));
    }

    @Test
    void retriesCannotSpendPastTheBudget() {
        ScriptedModel model = ScriptedModel.reacting(turn -> failWith(ModelException.Kind.IN_DOUBT));
        start(model, "budget: {per_run: 0.2}");

        assertThat(test.run("a").reason()).contains(RunReason.BUDGET_EXHAUSTED);
        assertThat(model.calls()).isEqualTo(2);
    }

    @Test
    void aReplyThatReportsNoTokensIsNotFree() {
        start(ScriptedModel.of(say("ok").withUsage(Usage.NONE)), "");

        test.run("a");

        assertThat(costs()).containsExactly("0.1 estimated");
    }

    @Test
    void aFallbackIsChargedAtItsOwnPrice() {
        start(
                ScriptedModel.reacting(turn -> failWith(ModelException.Kind.PASSING)),
                builder ->
                        builder.model("spare", costing(1000).named("cheap")).price("cheap", Price.perMillion("0", "1")),
                "fallback_model: spare\nbudget: {per_run: 1}");

        assertThat(test.run("a").cost()).isEqualTo("0.001");
    }

    @Test
    void aCallCutOffByACrashIsChargedOnceAndHoldsOthersUpUntilThen() {
        ScriptedModel model = ScriptedModel.of()
                .then(turn -> {
                    throw new Crash();
                })
                .thenAlways(turn -> say("ok").withUsage(output(100)));
        AgentRuntime runtime = start(model, "budget: {per_month: 0.15}");
        String crashed = runtime.run(RunRequest.of("a").withSubject(1));
        assertThatThrownBy(test.clock()::runDue).isInstanceOf(Crash.class);

        Run waiting = test.run(RunRequest.of("a").withSubject(2));
        assertThat(waiting.status()).isEqualTo(RunStatus.RUNNING);
        assertThat(waiting.detail())
                .isEqualTo("waiting for other calls, which hold the rest of the monthly budget of a");
        assertThat(costs()).isEmpty();

        assertThat(runtime.awaitIdle(Duration.ofMinutes(1))).isTrue();
        assertThat(costs()).containsExactly("0.1 estimated");
        assertThat(runtime.runs().get(crashed).cost()).isEqualTo("0.1");
        assertThat(test.runs()).allMatch(run -> run.reason().orElseThrow() == RunReason.BUDGET_EXHAUSTED);
        assertThat(place.count("wp_reservations")).isZero();
    }

    @Test
    void aRunThatIsCancelledDuringACallIsChargedForIt() {
        AtomicReference<String> id = new AtomicReference<>();
        AtomicReference<BigDecimal> heard = new AtomicReference<>();
        ScriptedModel model = ScriptedModel.reacting(turn -> {
            test.runtime().runs().cancel(id.get(), "ana");
            return say("too late").withUsage(output(1));
        });
        AgentRuntime runtime = start(
                model,
                builder -> builder.listener(new RunListener() {
                    @Override
                    public void runFinished(Run run) {
                        heard.set(run.cost());
                    }
                }),
                "");
        id.set(runtime.run("a"));

        test.clock().runDue();

        assertThat(costs()).containsExactly("0.1 estimated");
        assertThat(heard.get()).isEqualTo(runtime.runs().get(id.get()).cost()).isEqualTo("0.1");
        assertThat(place.count("wp_reservations")).isZero();
    }

    @Test
    void recordsOutliveTranscriptsAndSubjectsButNotTheirTenant() {
        AgentRuntime runtime = start(costing(1000), "");
        Run kept = test.run("a");
        test.run(RunRequest.of("a").withSubject(42));

        runtime.erase(42);
        test.clock().advance(Duration.ofDays(32));

        assertThat(runtime.runs().steps(kept.id())).isEmpty();
        assertThat(costs()).containsExactly("0.1", "0.1");
        assertThat(runtime.spend().records(MARCH, Query.all().run(kept.id())).items())
                .hasSize(1);
        assertThat(runtime.spend().records(MARCH.plusMonths(1), Query.all()).items())
                .isEmpty();
        runtime.eraseTenant();
        assertThat(costs()).isEmpty();
        assertThat(runtime.spend().byDay(LocalDate.MIN, LocalDate.MAX)).isEmpty();
    }

    @Test
    void countsTokensAloneForAModelWithNoPrice() {
        test.start(builder -> builder.model(costing(7)).tools(noop()).agents(spender("a", "")));

        assertThat(test.run("a").cost()).isZero();
        assertThat(records())
                .extracting(UsageRecord::usage, UsageRecord::cost)
                .containsExactly(tuple(output(7), Optional.empty()));
    }

    @Test
    void refusesABudgetOnAModelWithNoPrice() {
        ScriptedModel unpriced = costing(1).named("other");

        assertThatThrownBy(() -> start(
                        costing(1),
                        builder -> builder.model("spare", unpriced),
                        "fallback_model: spare\nbudget: {per_run: 1}"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("model 'other' has no price");
        assertThatThrownBy(() -> start(
                        costing(1),
                        builder -> builder.model("spare", unpriced)
                                .budget(Budget.none().with(TOTAL, "1")),
                        ""))
                .hasMessageContaining("model 'other' has no price");
    }

    @Test
    void aStoredBudgetStopsANodeThatLacksThePrice() {
        ScriptedModel model = costing(1).named("m");
        start(model, "budget: {per_run: 1}");
        test.restart(builder -> builder.model(model).tools(noop()));

        assertThat(test.run("a").reason()).contains(RunReason.MISCONFIGURED);
        assertThat(model.calls()).isZero();
    }

    @Test
    void callsNoModelIfTheTenantsBudgetCannotBeLookedUpOrIsZero() {
        ScriptedModel model = costing(1);
        start(
                model,
                builder -> builder.budgetPerTenant(tenant -> {
                    throw new IllegalStateException("billing is down");
                }),
                "");
        assertThat(test.run("a").reason()).contains(RunReason.AGENT_FAILED);

        test.runtime().close();
        start(model, builder -> builder.budget(Budget.none().with(PER_RUN, "0")), "");
        assertThat(test.run("a").detail()).startsWith("the per-run budget of tenant default");
        assertThat(model.calls()).isZero();
    }

    private AgentRuntime start(ScriptedModel model, String frontMatter) {
        return start(model, builder -> {}, frontMatter);
    }

    private AgentRuntime start(ScriptedModel model, Consumer<RuntimeBuilder> more, String frontMatter) {
        return test.start(builder -> more.accept(
                builder.model(model.named("m")).price("m", PRICE).tools(noop()).agents(spender("a", frontMatter))));
    }

    private static AgentDefinition spender(String slug, String frontMatter) {
        return agent(slug, "tools: [noop]\nlimits: {output_tokens: 1000}\n" + frontMatter);
    }

    private static Tool noop() {
        return Tool.of("noop", "Does nothing.", Nothing.class, (input, context) -> "ok")
                .withEffect(Tool.Effect.NONE);
    }

    private static ScriptedModel costing(int outputTokens) {
        return ScriptedModel.reacting(turn -> say("ok").withUsage(output(outputTokens)));
    }

    private static Usage output(int tokens) {
        return new Usage(0, 0, 0, tokens);
    }

    private void run(int times) {
        IntStream.range(0, times).forEach(i -> test.run("a"));
    }

    private List<UsageRecord> records() {
        return test.runtime().spend().records(MARCH, Query.all()).items();
    }

    private List<String> costs() {
        return records().stream()
                .map(record -> record.cost().orElseThrow() + (record.estimated() ? " estimated" : ""))
                .toList();
    }
}
