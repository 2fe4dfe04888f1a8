package dev.watchpost.workflow.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.run.Artifact;
import dev.watchpost.run.internal.approval.ArtifactRow;
import dev.watchpost.run.internal.approval.ArtifactTable;
import dev.watchpost.run.internal.approval.StepAssignment;
import dev.watchpost.run.internal.queue.Resumption;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.workflow.StepRun;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that one workflow run has done, within one transaction. Only its last entry can be open. */
final class Timeline {
    private final Tx tx;
    private final RunRow run;
    private final List<TimelineRow> entries;
    private final Map<String, ArtifactRow> artifacts = new HashMap<>();

    /** What the steps before it made, if the run has not begun at the first. Oldest first. */
    private final List<ArtifactRow> inherited;

    Timeline(Tx tx, RunRow run) {
        this.tx = tx;
        this.run = run;
        this.entries = new ArrayList<>(tx.table(TimelineTable.class).of(run));
        this.inherited = Resumption.of(run).stream()
                .flatMap(at -> at.artifacts().stream())
                .flatMap(id -> tx.table(ArtifactTable.class).find(run.tenant, id).stream())
                .toList();
        readArtifacts();
    }

    List<TimelineRow> entries() {
        return entries;
    }

    Stream<TimelineRow> newestFirst() {
        return entries.stream().sorted(Comparator.comparingInt(entry -> -entry.number));
    }

    Optional<TimelineRow> open() {
        return newestFirst()
                .limit(1)
                .filter(entry -> entry.outcome == StepRun.Outcome.OPEN)
                .findFirst();
    }

    /** How many times the run has come to a step. */
    int rounds(String step) {
        return entries.stream()
                .filter(entry -> entry.step.equals(step))
                .mapToInt(entry -> entry.round)
                .max()
                .orElse(0);
    }

    /** The next entry, which the caller fills in and saves. */
    TimelineRow add(String step, StepRun.Role role, int round, int attempt, Instant now) {
        TimelineRow entry = new TimelineRow(entries.size() + 1, step, role, round, attempt, now);
        entries.add(entry);
        return entry;
    }

    void save(TimelineRow entry) {
        tx.table(TimelineTable.class).save(run, entry);
    }

    void close(TimelineRow entry, StepRun.Outcome outcome, String detail, Instant now) {
        entry.outcome = outcome;
        entry.detail = detail;
        entry.finishedAt = now;
        save(entry);
        if (entry.artifactId != null) {
            readArtifacts();
        }
    }

    Optional<ArtifactRow> artifact(TimelineRow entry) {
        return Optional.ofNullable(entry.artifactId).map(artifacts::get);
    }

    Optional<ArtifactRow> madeBy(RunRow step) {
        return artifacts.values().stream()
                .filter(artifact -> artifact.runId().equals(step.id))
                .findFirst();
    }

    /** The accepted artifacts, newest first. */
    Stream<ArtifactRow> accepted() {
        List<ArtifactRow> all = acceptedAfter(entries.size()).collect(Collectors.toCollection(ArrayList::new));
        Collections.reverse(all);
        return all.stream();
    }

    private Stream<ArtifactRow> acceptedAfter(int entryCount) {
        return Stream.concat(
                inherited.stream(), entries.stream().limit(entryCount).flatMap(entry -> accepted(entry).stream()));
    }

    /** The shared context after the first entries, with what was written last at the end. */
    ObjectNode context(int entryCount) {
        ObjectNode context = Json.object();
        acceptedAfter(entryCount).forEach(artifact -> {
            context.remove(artifact.kind());
            context.set(artifact.kind(), artifact.payload());
            if (artifact.payload().hasNonNull(StepAssignment.SUMMARY)) {
                context.set(StepAssignment.SUMMARY, artifact.payload().get(StepAssignment.SUMMARY));
            }
        });
        return context.deepCopy();
    }

    ObjectNode context() {
        return context(entries.size());
    }

    private Optional<ArtifactRow> accepted(TimelineRow entry) {
        return artifact(entry).filter(artifact -> artifact.state() == Artifact.State.ACCEPTED);
    }

    private void readArtifacts() {
        tx.table(ArtifactTable.class).ofWorkflowRun(run.tenant, run.id).forEach(row -> artifacts.put(row.id(), row));
    }
}
