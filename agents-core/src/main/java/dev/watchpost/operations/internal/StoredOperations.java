package dev.watchpost.operations.internal;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.operations.AuditEntry;
import dev.watchpost.operations.Operations;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import dev.watchpost.store.internal.Audit;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.tool.Tool;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailTable;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@link Operations} on the store. */
public record StoredOperations(
        String tenant, Storage storage, InstantSource clock, List<Tool> tools, ConsoleSupport console)
        implements Operations {
    private static final int MAX_DAYS = 366;

    private static final int MAX_REFUSALS = 200;

    @Override
    public List<Day> days(int count, ZoneId zone) {
        if (count < 1 || count > MAX_DAYS) {
            throw new InvalidInputException("days", "must be from 1 to " + MAX_DAYS);
        }
        LocalDate first = LocalDate.ofInstant(clock.instant(), zone).minusDays(count - 1L);
        Map<LocalDate, List<OperationsTable.Bucket>> byDate =
                read(table -> table.buckets(tenant, first.atStartOfDay(zone).toInstant())).stream()
                        .collect(Collectors.groupingBy(bucket -> LocalDate.ofInstant(bucket.start(), zone)));
        return first.datesUntil(first.plusDays(count))
                .map(date -> sum(date, byDate.getOrDefault(date, List.of())))
                .toList();
    }

    @Override
    public Workload workload() {
        return read(table -> table.workload(tenant));
    }

    @Override
    public List<SilentTrigger> silentTriggers() {
        return read(table -> table.silentTriggers(tenant, clock.instant()));
    }

    @Override
    public Map<String, Integer> failureStreaks() {
        return read(table -> table.failureStreaks(tenant));
    }

    @Override
    public List<TrailEntry> refusedRequests() {
        Instant since = clock.instant().minus(Duration.ofDays(1));
        return storage.read(tx -> tx.table(TrailTable.class).countedRequests(tenant, MAX_REFUSALS)).stream()
                .filter(entry -> entry.outcome() != TrailEntry.Outcome.IGNORED
                        && entry.time().isAfter(since))
                .map(TrailEntry.class::cast)
                .toList();
    }

    @Override
    public void record(String author, String action, String target, @Nullable String agent) {
        storage.change(tx -> new Audit(tenant, author, clock).record(tx, action, target, agent));
    }

    @Override
    public Page<AuditEntry> audit(Query query) {
        return read(table -> table.audit(tenant, query));
    }

    private static Day sum(LocalDate date, List<OperationsTable.Bucket> buckets) {
        return new DayTotals(
                date,
                buckets.stream().mapToLong(OperationsTable.Bucket::runs).sum(),
                buckets.stream().mapToLong(OperationsTable.Bucket::failedRuns).sum(),
                buckets.stream().mapToLong(OperationsTable.Bucket::alerts).sum());
    }

    private <T> T read(Function<OperationsTable, T> query) {
        return storage.read(tx -> query.apply(tx.table(OperationsTable.class)));
    }

    private record DayTotals(LocalDate date, long runs, long failedRuns, long alerts) implements Day {}
}
