package dev.watchpost.run.internal.inbox;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.NullNode;
import dev.watchpost.agent.internal.Target;
import dev.watchpost.internal.Json;
import dev.watchpost.model.Usage;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.Step;
import dev.watchpost.run.internal.alerting.AlertFilter;
import dev.watchpost.run.internal.queue.InboxTable;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.StepRow;
import dev.watchpost.run.internal.scan.Findings;
import dev.watchpost.run.internal.scan.WatchScan;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailRow;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A run that the screen has found nothing new for, as a worker would have left it.
 *
 * @param tagged the rows that its queries returned
 */
record ScreenedRun(
        String tenant,
        Target agent,
        InboxTable.Entry entry,
        List<Screen.Tagged> tagged,
        Instant startedAt,
        Instant finishedAt) {
    RunRow started() {
        RunRow run = new RunRow(tenant, entry.id(), agent.kind(), agent.slug(), RunSource.EVENT, entry.createdAt());
        run.subject = entry.subject();
        run.series = entry.subject();
        run.triggers = Json.strings(Json.parse(entry.triggers()));
        run.input = Json.parse(requireNonNull(entry.input()));
        run.version = agent.version();
        run.status = RunStatus.RUNNING;
        run.startedAt = startedAt;
        return run;
    }

    RunRow finished() {
        RunRow run = started();
        run.status = RunStatus.SUCCEEDED;
        run.reason = RunReason.NOTHING_NEW;
        run.detail = findings().whyEmpty();
        run.finishedAt = finishedAt;
        return run;
    }

    StepRow step() {
        return new StepRow(
                1,
                WatchScan.KEY,
                Step.Kind.WATCH,
                "",
                NullNode.getInstance(),
                findings().toJson(),
                false,
                Usage.NONE,
                startedAt,
                finishedAt);
    }

    Stream<TrailRow> trail() {
        return tagged.stream()
                .map(row -> TrailRow.of(startedAt, TrailEntry.Outcome.ALREADY_TAGGED, AlertFilter.TOLD_ALREADY)
                        .by(agent.slug(), entry.id())
                        .about(row.subject(), row.tag()));
    }

    private Findings findings() {
        return new Findings(List.of(), Map.of(Findings.LeftOut.TAGGED, tagged.size()), null);
    }
}
