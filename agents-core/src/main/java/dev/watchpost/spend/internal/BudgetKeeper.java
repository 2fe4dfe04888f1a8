package dev.watchpost.spend.internal;

import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.spend.Budget;
import dev.watchpost.store.internal.Tx;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;

/**
 * Keeps spend within its caps. An attempt first reserves its worst case, and may start only if that fits beside what is
 * spent and what others hold. So the caps hold however many runs and nodes there are.
 *
 * <p>All the budgets that a call touches are one tenant's, so one lock a tenant orders them all. It comes after the
 * run's row. An abandoned reservation is settled without it, so a check reads reservations first and spend second: it
 * may then count a call twice and wait, but cannot miss one.
 */
public record BudgetKeeper(Outbox outbox) {
    /** The answer to a request for a reservation, with the reason for any but {@link Answer#GRANTED}. */
    public record Verdict(Answer answer, String reason) {}

    /** Whether an attempt may start. */
    public enum Answer {
        GRANTED,
        /** It fits beside what is spent, but not beside what other calls hold. */
        WAIT,
        /** It does not fit this month. */
        EXHAUSTED_THIS_MONTH,
        EXHAUSTED
    }

    private static final int WARNING_PERCENT = 80;

    public Verdict reserve(Tx tx, Reservation wanted, List<Cap> caps) {
        SpendTable table = tx.table(SpendTable.class);
        String tenant = wanted.payer().tenant();
        YearMonth month = YearMonth.from(wanted.day());
        Verdict verdict = new Verdict(Answer.GRANTED, "");
        List<Reservation> open = List.of();
        if (!caps.isEmpty()) {
            lock(tx, tenant);
            open = table.reservations(tenant);
        }
        for (Cap cap : caps) {
            long spent = spent(tx, tenant, cap, month);
            long held = open.stream()
                    .filter(other -> cap.covers(other, month))
                    .mapToLong(Reservation::nanos)
                    .sum();
            warn(tx, wanted.payer(), cap, month, spent);
            if (spent + wanted.nanos() > cap.nanos()) {
                String reason = cap.describe(tenant) + " has run out: " + used(spent, cap)
                        + ", and the next call could cost " + Money.format(wanted.nanos());
                tellOnce(
                        tx,
                        wanted.payer(),
                        cap,
                        month,
                        "has run out",
                        "Runs that need a model now fail: " + reason + ".");
                return new Verdict(
                        cap.period() == Budget.Period.PER_MONTH ? Answer.EXHAUSTED_THIS_MONTH : Answer.EXHAUSTED,
                        reason);
            }
            if (spent + held + wanted.nanos() > cap.nanos()) {
                verdict = new Verdict(
                        Answer.WAIT, "waiting for other calls, which hold the rest of " + cap.describe(tenant));
            }
        }
        if (verdict.answer() == Answer.GRANTED) {
            table.reserve(wanted);
        }
        return verdict;
    }

    public void settle(Tx tx, UsageRow record, List<Cap> caps) {
        String tenant = record.payer().tenant();
        YearMonth month = YearMonth.from(record.day());
        List<Cap> lasting = caps.stream().filter(cap -> !cap.isPerRun()).toList();
        if (!lasting.isEmpty()) {
            lock(tx, tenant);
        }
        tx.table(SpendTable.class).settle(record);
        lasting.forEach(cap -> warn(tx, record.payer(), cap, month, spent(tx, tenant, cap, month)));
    }

    /** Settles a run's open calls at their worst case, since nobody will learn what they cost; gives the sum. */
    public static long abandon(Tx tx, String tenant, String runId) {
        SpendTable table = tx.table(SpendTable.class);
        List<Reservation> lost = table.reservations(tenant).stream()
                .filter(held -> held.payer().runId().equals(runId))
                .toList();
        lost.forEach(held -> table.settle(UsageRow.estimated(held)));
        return lost.stream().mapToLong(Reservation::nanos).sum();
    }

    public static long spent(Tx tx, String tenant, Cap cap, YearMonth month) {
        SpendTable table = tx.table(SpendTable.class);
        return switch (cap.period()) {
            case PER_RUN -> table.spentByRun(tenant, cap.runId());
            case PER_MONTH -> table.spent(tenant, cap.owner(), month.atDay(1), month.atEndOfMonth());
            case TOTAL -> table.spent(tenant, cap.owner(), LocalDate.MIN, LocalDate.MAX);
        };
    }

    private void warn(Tx tx, Payer payer, Cap cap, YearMonth month, long spent) {
        if (spent > 0 && spent >= Math.round(cap.nanos() * (WARNING_PERCENT / 100.0))) {
            tellOnce(
                    tx,
                    payer,
                    cap,
                    month,
                    "is " + WARNING_PERCENT + "% used",
                    used(spent, cap) + ". Runs that need a model will fail once it runs out.");
        }
    }

    /** Once for each limit and month. A limit that has been changed is a new one. */
    private void tellOnce(Tx tx, Payer payer, Cap cap, YearMonth month, String news, String detail) {
        String period = cap.period() == Budget.Period.PER_MONTH ? month.toString() : "total";
        String key = String.join(" ", cap.owner(), period, Long.toString(cap.nanos()), news);
        if (!cap.isPerRun() && tx.table(SpendTable.class).firstNotice(payer.tenant(), key)) {
            String budget = cap.describe(payer.tenant());
            String title = Character.toUpperCase(budget.charAt(0)) + budget.substring(1) + " " + news;
            outbox.tellOperator(tx, payer.tenant(), payer.agent(), cap.channel(), title, detail);
        }
    }

    private static String used(long spent, Cap cap) {
        return Money.format(spent) + " of " + Money.format(cap.nanos()) + " is spent";
    }

    private static void lock(Tx tx, String tenant) {
        tx.lock("spend", tenant);
    }
}
