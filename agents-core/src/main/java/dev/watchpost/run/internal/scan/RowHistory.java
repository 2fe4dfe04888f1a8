package dev.watchpost.run.internal.scan;

import dev.watchpost.run.OwedWork;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.internal.owed.AttemptRow;
import dev.watchpost.run.internal.owed.AttemptTable;
import dev.watchpost.run.internal.owed.OwedRow;
import dev.watchpost.run.internal.owed.OwedTable;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.run.internal.queue.Setback;
import dev.watchpost.store.internal.Storage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What earlier runs have made of the rows of one scan, which decides whether this run may take each. */
final class RowHistory {
    /** The fingerprint of a row that cannot be read. */
    static final String UNREADABLE = "unreadable";

    /** A row that must be parked, and why. */
    record Stuck(AttemptRow row, Setback why) {}

    private final Storage storage;
    private final RunRow run;
    private final boolean knowsRows;
    private final List<Stuck> stuck = new ArrayList<>();
    private final Set<String> stillOwed = new HashSet<>();
    private final Map<String, Optional<OwedRow>> holders = new HashMap<>();
    private final Map<String, Boolean> busyRuns = new HashMap<>();
    private final boolean hasPaidRows;
    private boolean sawNameless;
    private Map<String, String> declines = Map.of();
    private Map<String, AttemptRow> attempts = Map.of();
    private @Nullable Set<List<String>> underReview;

    /** @param knowsRows whether the agent's rows have fingerprints */
    RowHistory(Storage storage, RunRow run, boolean knowsRows) {
        this.storage = storage;
        this.run = run;
        this.knowsRows = knowsRows;
        this.hasPaidRows = run.retryOf != null
                && storage.read(tx -> tx.table(AttemptTable.class).ofWork(run.tenant, run.work())).stream()
                        .anyMatch(AttemptRow::canResume);
    }

    /** Reads the history of the next batch of rows. */
    void load(String tag, Collection<String> subjects, boolean anyUnreadable) {
        if (!subjects.isEmpty() && (knowsRows || anyUnreadable)) {
            declines = storage.read(tx -> tx.table(DeclineTable.class).fingerprints(run, tag, subjects));
            attempts = storage.read(tx -> tx.table(AttemptTable.class).find(run.tenant, run.agent, subjects)).stream()
                    .filter(row -> row.tag().equals(tag))
                    .collect(Collectors.toMap(AttemptRow::subject, row -> row));
        }
    }

    /** Whether a person has given the row up, as it is now. A run by hand looks at it all the same. */
    boolean isDismissed(String subject, String fingerprint) {
        AttemptRow attempt = attempts.get(subject);
        return attempt != null
                && attempt.progress() == AttemptRow.Progress.DISMISSED
                && attempt.fingerprint().equals(fingerprint)
                && !run.isStartedByHand();
    }

    /** Why a model must not be shown the row now; empty if it may be. */
    Optional<Findings.LeftOut> whyNot(String tag, String subject, String fingerprint) {
        if (fingerprint.equals(declines.get(subject))) {
            return Optional.of(Findings.LeftOut.DECLINED);
        }
        if (isUnderReview(tag, subject, fingerprint)) {
            return Optional.of(Findings.LeftOut.UNDER_REVIEW);
        }
        AttemptRow attempt = attempts.get(subject);
        if (attempt != null
                && busyRuns.computeIfAbsent(
                        attempt.runId(), id -> storage.read(tx -> RowClaims.isBusy(tx, run, attempt)))) {
            stillOwed.add(attempt.workId());
            return Optional.of(Findings.LeftOut.BUSY);
        }
        if (attempt != null && attempt.fingerprint().equals(fingerprint) && !run.isByHand()) {
            if (attempt.isExhausted()) {
                String detail = "its row for '" + tag + "' has had " + attempt.paid() + " paid attempts; the last: "
                        + attempt.problem();
                return Optional.of(
                        park(attempt, Setback.of(RunReason.PAID_ATTEMPT_LIMIT, detail, Setback.Outlook.NEEDS_PERSON)));
            }
            if (attempt.paid() > 0
                    && otherHolder(attempt).filter(this::willResumeIt).isPresent()) {
                stillOwed.add(attempt.workId());
                return Optional.of(Findings.LeftOut.OWED);
            }
        }
        boolean ours = attempt != null && attempt.workId().equals(run.work());
        if (!hasPaidRows || ours) {
            return Optional.empty();
        }
        leaveToTheirWork(Set.of(subject));
        return Optional.of(Findings.LeftOut.DEFERRED);
    }

    /** For rows that this run only puts off. To close their work would forget what has been paid and done for them. */
    void leaveToTheirWork(Set<String> subjects) {
        subjects.stream()
                .map(attempts::get)
                .filter(Objects::nonNull)
                .forEach(attempt -> stillOwed.add(attempt.workId()));
    }

    /** A later run on the same subject carries on in its place. Any other would have to pay for the row afresh. */
    private boolean willResumeIt(OwedRow holder) {
        return holder.state != OwedWork.State.PARKED && (run.subject == null || !run.subject.equals(holder.subject));
    }

    /** @param subject empty if the row has none that can be used */
    Findings.LeftOut unreadable(String tag, String subject, String problem) {
        Optional<AttemptRow> known = Optional.ofNullable(attempts.get(subject));
        AttemptRow attempt = known.filter(row -> row.fingerprint().equals(UNREADABLE))
                .orElseGet(() -> AttemptRow.first(
                        subject,
                        tag,
                        UNREADABLE,
                        run,
                        known.map(AttemptRow::paidBy).orElse(List.of())));
        sawNameless |= subject.isEmpty() && attempt.progress() != AttemptRow.Progress.DISMISSED;
        String detail = "watch query '" + tag + "': " + (subject.isEmpty() ? "a row" : "the row of " + subject)
                + " cannot be used: " + problem;
        return attempt.progress() == AttemptRow.Progress.DISMISSED
                ? Findings.LeftOut.DECLINED
                : park(
                        attempt,
                        Setback.of(RunReason.WATCH_FAILED, detail, Setback.Outlook.NEEDS_PERSON)
                                .blaming("rows of " + run.agent));
    }

    private Findings.LeftOut park(AttemptRow attempt, Setback why) {
        // Rows with no subject share one record, and work on another subject would not look at this run's again.
        Optional<OwedRow> holder = otherHolder(attempt)
                .filter(work ->
                        !attempt.subject().isEmpty() || work.subject == null || work.subject.equals(run.subject));
        if (holder.isPresent()) {
            stillOwed.add(attempt.workId());
        } else {
            stuck.add(new Stuck(attempt, why));
        }
        return Findings.LeftOut.PARKED;
    }

    private Optional<OwedRow> otherHolder(AttemptRow attempt) {
        return attempt.workId().equals(run.work())
                ? Optional.empty()
                : holders.computeIfAbsent(
                        attempt.workId(),
                        id -> storage.read(tx -> tx.table(OwedTable.class).find(run.tenant, id)));
    }

    /** A run that waits for a person frees its series. Without this, each later event would pay to ask them again. */
    private boolean isUnderReview(String tag, String subject, String fingerprint) {
        if (underReview == null) {
            underReview =
                    storage
                            .read(tx ->
                                    tx.table(RunTable.class).outputsUnderReview(run.tenant, run.agent, WatchScan.KEY))
                            .stream()
                            .flatMap(output -> Findings.fromJson(output).rows().stream())
                            .map(row -> List.of(row.tag(), row.subject(), row.whole() ? row.fingerprint() : ""))
                            .collect(Collectors.toSet());
        }
        return underReview.contains(List.of(tag, subject, fingerprint))
                || underReview.contains(List.of(tag, subject, ""));
    }

    /** The rows that no work has, and that must not be tried again. */
    List<Stuck> stuck() {
        return List.copyOf(stuck);
    }

    /** Whether a row with no subject is parked. It may be any of those that earlier runs have had. */
    boolean sawNameless() {
        return sawNameless;
    }

    /** Whether the scan has left out a row because this work has it, or may have. */
    boolean leftToItsWork(String workId) {
        return sawNameless || stillOwed.contains(workId);
    }
}
