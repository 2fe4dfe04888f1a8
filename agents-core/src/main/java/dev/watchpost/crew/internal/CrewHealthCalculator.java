package dev.watchpost.crew.internal;

import dev.watchpost.agent.AgentStatus;
import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.crew.CrewHealth;
import dev.watchpost.crew.internal.CrewTable.Kind;
import dev.watchpost.feedback.internal.Counts;
import dev.watchpost.feedback.internal.FeedbackTable;
import dev.watchpost.run.Approval;
import dev.watchpost.run.RunStatus;
import dev.watchpost.spend.internal.Money;
import dev.watchpost.spend.internal.SpendTable;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.time.internal.Days;
import dev.watchpost.time.internal.Timekeeper;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Works out crew health, and marks each decision on an approval against its run, for the figures to count. */
public record CrewHealthCalculator(InstantSource clock, ZoneId zone, Catalog catalog) {
    private static final int DAYS_NEEDED = 14;

    public void approvalChanged(Tx tx, Approval approval) {
        Optional<Kind> decision = switch (approval.state()) {
            case APPROVED -> Optional.of(approval.edits().isPresent() ? Kind.EDITED : Kind.APPROVED);
            case REJECTED, EXPIRED -> Optional.of(Kind.REFUSED);
            case PENDING, WITHDRAWN -> Optional.empty();
        };
        decision.ifPresent(kind -> tx.table(CrewTable.class)
                .save(new CrewTable.Mark(
                        approval.tenant(),
                        approval.workflowRunId().orElse(approval.runId()),
                        kind,
                        approval.id(),
                        0,
                        approval.decidedBy().orElse(""),
                        clock.instant())));
    }

    CrewHealth health(Tx tx, String tenant, LocalDate first, LocalDate last) {
        CrewTable table = tx.table(CrewTable.class);
        Days days = new Days(first, last, zone);
        Instant from = days.from();
        Instant until = days.until();
        Instant neededSince = Timekeeper.earlier(until, clock.instant())
                .atZone(zone)
                .minusDays(DAYS_NEEDED)
                .toInstant();
        boolean sufficient = table.firstRunAt(tenant)
                .filter(start -> !start.isAfter(neededSince))
                .isPresent();
        List<CrewHealth.Figure> figures = sufficient ? figures(tx, tenant, from, until) : List.of();
        return new Report(
                first,
                last,
                sufficient,
                figures,
                costs(tx, tenant, first, last),
                Counts.ofPeriod(tx.table(FeedbackTable.class), tenant, from, until),
                table.outcomes(tenant, from, until));
    }

    private List<CrewHealth.Figure> figures(Tx tx, String tenant, Instant from, Instant until) {
        CrewTable table = tx.table(CrewTable.class);
        List<CrewTable.Work> work = table.work(tenant, from, until).stream()
                .filter(some -> some.status() != RunStatus.CANCELLED || some.takenOver() || some.reassigned())
                .filter(some -> !ranInShadow(tx, tenant, some))
                .toList();
        return Figures.of(
                work,
                table.count(tenant, EnumSet.of(Kind.APPROVED, Kind.EDITED), from, until),
                table.count(tenant, EnumSet.of(Kind.REFUSED), from, until));
    }

    /** Nobody sees such work, so nobody mends it, and it would flatter every share. */
    private boolean ranInShadow(Tx tx, String tenant, CrewTable.Work work) {
        return catalog.version(tx, tenant, work.kind(), work.slug(), work.version())
                .filter(target -> target instanceof AgentTarget agent
                        && agent.definition().status() == AgentStatus.SHADOW)
                .isPresent();
    }

    private static Map<String, BigDecimal> costs(Tx tx, String tenant, LocalDate first, LocalDate last) {
        Map<String, BigDecimal> byAgent = new TreeMap<>();
        tx.table(SpendTable.class)
                .byDay(tenant, first, last)
                .forEach(day -> byAgent.merge(day.agent(), day.cost(), BigDecimal::add));
        Map<String, BigDecimal> dearestFirst = new LinkedHashMap<>();
        byAgent.entrySet().stream()
                .filter(cost -> cost.getValue().signum() > 0)
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .forEach(cost -> dearestFirst.put(cost.getKey(), Money.plain(cost.getValue())));
        return Collections.unmodifiableMap(dearestFirst);
    }
}
