package dev.watchpost.run.internal.metering;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.spend.Budget;
import dev.watchpost.spend.BudgetUse;
import dev.watchpost.spend.DailySpend;
import dev.watchpost.spend.Spend;
import dev.watchpost.spend.UsageRecord;
import dev.watchpost.spend.internal.BudgetKeeper;
import dev.watchpost.spend.internal.Cap;
import dev.watchpost.spend.internal.Money;
import dev.watchpost.spend.internal.SpendTable;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import dev.watchpost.store.internal.Storage;
import java.math.BigDecimal;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.stream.Stream;

/** {@link Spend} on the store. */
public record StoredSpend(String tenant, Storage storage, InstantSource clock, Accounting accounting) implements Spend {
    @Override
    public List<DailySpend> byDay(LocalDate first, LocalDate last) {
        if (last.isBefore(first)) {
            throw new InvalidInputException("last", "must not be before " + first);
        }
        return storage.read(tx -> tx.table(SpendTable.class).byDay(tenant, first, last));
    }

    @Override
    public Page<UsageRecord> records(YearMonth month, Query query) {
        return storage.read(tx -> tx.table(SpendTable.class).records(tenant, month, query))
                .map(UsageRecord.class::cast);
    }

    @Override
    public List<BudgetUse> budgets() {
        List<Cap> ofTenant = Cap.of("", accounting.tenantBudgets().apply(tenant), "", null);
        YearMonth month = YearMonth.from(clock.instant().atZone(accounting.zone()));
        return storage.read(tx -> {
            Stream<Cap> ofTargets = accounting.catalog().roster(tx, tenant).targets().stream()
                    .flatMap(target -> Cap.of(target.slug(), target.budget(), "", null).stream());
            return Stream.concat(ofTenant.stream(), ofTargets)
                    .filter(cap -> !cap.isPerRun())
                    .<BudgetUse>map(cap -> new Use(
                            cap.owner(),
                            cap.period(),
                            Money.ofNanos(cap.nanos()),
                            Money.ofNanos(BudgetKeeper.spent(tx, tenant, cap, month))))
                    .toList();
        });
    }

    private record Use(String owner, Budget.Period period, BigDecimal limit, BigDecimal spent) implements BudgetUse {}
}
