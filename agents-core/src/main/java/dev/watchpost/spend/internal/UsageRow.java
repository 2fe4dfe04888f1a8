package dev.watchpost.spend.internal;

import dev.watchpost.model.Usage;
import dev.watchpost.spend.UsageRecord;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;

/** A reservation, and what it was settled at. */
public record UsageRow(
        String id,
        Payer payer,
        String model,
        String provider,
        Instant startedAt,
        LocalDate day,
        Usage usage,
        boolean priced,
        long nanos,
        boolean estimated)
        implements UsageRecord {

    public static UsageRow reported(Reservation held, Usage usage, long nanos) {
        return of(held, usage, nanos, false);
    }

    public static UsageRow estimated(Reservation held) {
        return of(held, Usage.NONE, held.nanos(), true);
    }

    private static UsageRow of(Reservation held, Usage usage, long nanos, boolean estimated) {
        return new UsageRow(
                held.id(),
                held.payer(),
                held.model(),
                held.provider(),
                held.startedAt(),
                held.day(),
                usage,
                held.priced(),
                nanos,
                estimated);
    }

    @Override
    public String runId() {
        return payer.runId();
    }

    @Override
    public String agent() {
        return payer.agent();
    }

    @Override
    public Optional<String> workflow() {
        return Optional.of(payer.workflow()).filter(slug -> !slug.isEmpty());
    }

    @Override
    public Optional<BigDecimal> cost() {
        return priced ? Optional.of(Money.ofNanos(nanos)) : Optional.empty();
    }
}
