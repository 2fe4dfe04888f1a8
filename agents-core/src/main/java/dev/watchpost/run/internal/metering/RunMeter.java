package dev.watchpost.run.internal.metering;

import static java.util.Objects.requireNonNullElse;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Usage;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.internal.loop.Meter;
import dev.watchpost.run.internal.owed.RunDependencies;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.Setback;
import dev.watchpost.run.internal.session.Journal;
import dev.watchpost.run.internal.session.RunSession;
import dev.watchpost.run.internal.session.RunSignal;
import dev.watchpost.run.internal.session.RunStopped;
import dev.watchpost.spend.Budget;
import dev.watchpost.spend.Price;
import dev.watchpost.spend.internal.BudgetKeeper;
import dev.watchpost.spend.internal.Cap;
import dev.watchpost.spend.internal.Money;
import dev.watchpost.spend.internal.Payer;
import dev.watchpost.spend.internal.Reservation;
import dev.watchpost.spend.internal.UsageRow;
import dev.watchpost.spend.internal.WorstCase;
import dev.watchpost.store.internal.Ids;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Pays for one run's model calls. A reservation commits with the steps before it, and a settlement with the reply.
 *
 * @param dependency the name of the agent's model, with its fallback
 */
public record RunMeter(
        Accounting accounting,
        RunSession session,
        AgentDefinition agent,
        RunDependencies dependencies,
        String dependency)
        implements Meter {
    private static final Duration SHORTEST_WAIT = Duration.ofMillis(500);

    private final class Reserved implements Permit {
        private final Reservation held;
        private final @Nullable Price price;
        private final List<Cap> caps;

        private Reserved(Reservation held, @Nullable Price price, List<Cap> caps) {
            this.held = held;
            this.price = price;
            this.caps = caps;
        }

        /** A reply that reports no tokens was not free, and must not slip past a budget. */
        @Override
        public void answered(Journal.Entry reply) {
            dependencies.succeeded(dependency);
            Usage usage = reply.usage();
            long cost = price == null ? 0 : Money.toNanos(price.cost(usage));
            settle(reply, usage.total() > 0 ? UsageRow.reported(held, usage, cost) : UsageRow.estimated(held));
        }

        @Override
        public void failed(Journal.Entry failure, boolean mayBeCharged) {
            settle(failure, mayBeCharged ? UsageRow.estimated(held) : UsageRow.reported(held, Usage.NONE, 0));
        }

        private void settle(Journal.Entry step, UsageRow record) {
            session.note(step);
            session.change(tx -> accounting.budgets().settle(tx, record, caps));
        }
    }

    private record Decision(BudgetKeeper.Verdict verdict, List<Cap> caps) {}

    @Override
    public Permit reserve(ChatModel model, ChatRequest request) {
        dependencies.requireUp(dependency);
        RunRow run = session.run();
        Price price = accounting.prices().get(model.name());
        Reservation wanted = reservation(model, price == null ? null : WorstCase.of(request, price));
        Budget ofTenant = dependencies.call(
                "the tenant's budget", () -> accounting.tenantBudgets().apply(run.tenant));
        Decision decision = session.write(tx -> {
            List<Cap> caps = accounting.caps(tx, run, agent, ofTenant);
            if (price == null && !caps.isEmpty()) {
                throw new RunStopped(RunReason.MISCONFIGURED, Accounting.noPrice(wanted.model()));
            }
            return new Decision(accounting.budgets().reserve(tx, wanted, caps), caps);
        });
        String reason = decision.verdict().reason();
        return switch (decision.verdict().answer()) {
            case GRANTED -> {
                dependencies.begin(dependency);
                yield new Reserved(wanted, price, decision.caps());
            }
            case WAIT -> throw new RunSignal.Postponed(reason, spreadWait());
            case EXHAUSTED_THIS_MONTH ->
                throw new RunStopped(Setback.until(
                        wanted.day()
                                .withDayOfMonth(1)
                                .plusMonths(1)
                                .atStartOfDay(accounting.zone())
                                .toInstant(),
                        RunReason.BUDGET_EXHAUSTED,
                        reason));
            case EXHAUSTED -> throw new RunStopped(RunReason.BUDGET_EXHAUSTED, reason);
        };
    }

    private Reservation reservation(ChatModel model, @Nullable BigDecimal worstCase) {
        RunRow run = session.run();
        Instant now = session.now();
        return new Reservation(
                Ids.next(now),
                new Payer(
                        run.tenant,
                        run.id,
                        run.agent,
                        requireNonNullElse(run.workflow, ""),
                        requireNonNullElse(run.parentId, "")),
                model.name(),
                model.provider(),
                now,
                LocalDate.ofInstant(now, accounting.zone()),
                worstCase != null,
                worstCase == null ? 0 : Money.toNanos(worstCase));
    }

    /** So that runs which were held up together do not return together. */
    private static Duration spreadWait() {
        return SHORTEST_WAIT.plusMillis(ThreadLocalRandom.current().nextLong(2 * SHORTEST_WAIT.toMillis()));
    }
}
