package dev.watchpost.run.internal.agent;

import dev.watchpost.run.RunReason;
import dev.watchpost.run.Step;
import dev.watchpost.run.internal.loop.ToolFault;
import dev.watchpost.run.internal.loop.Transcripts;
import dev.watchpost.run.internal.owed.AttemptRow;
import dev.watchpost.run.internal.owed.AttemptTable;
import dev.watchpost.run.internal.owed.PaidAttempts;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.run.internal.queue.Setback;
import dev.watchpost.run.internal.queue.StepRow;
import dev.watchpost.run.internal.scan.Finding;
import dev.watchpost.run.internal.scan.Findings;
import dev.watchpost.run.internal.scan.RowClaims;
import dev.watchpost.run.internal.scan.WatchScan;
import dev.watchpost.run.internal.session.RunSession;
import dev.watchpost.run.internal.session.RunStopped;
import dev.watchpost.store.internal.Storage;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a run takes over from the attempts before it, so that it neither pays nor acts twice. If nothing that the model
 * was shown has changed, their conversation is carried on from where it went wrong. If not, the model starts again, and
 * their side effects still count as done.
 */
final class EarlierAttempts {
    private static final String FIRST_REPLY = "model:1";

    /** The label of a run whose idempotency keys begin with another work's id, with that id. */
    private static final String KEYS_OF = "keys_of";

    private final Storage storage;
    private final RunSession session;
    private final RunRow run;
    private final Predicate<String> hasSideEffects;
    private List<String> paidBy = List.of();
    private @Nullable List<String> runIds;
    private boolean takenUp;
    private boolean resumed;

    /** @param hasSideEffects of a tool's name */
    EarlierAttempts(Storage storage, RunSession session, Predicate<String> hasSideEffects) {
        this.storage = storage;
        this.session = session;
        this.run = session.run();
        this.hasSideEffects = hasSideEffects;
    }

    /** Whether the run has noted that it will pay for its rows. */
    boolean hasTakenUp() {
        return takenUp;
    }

    boolean isResumed() {
        return resumed;
    }

    /**
     * What a call's idempotency key begins with. One run may take over the rows of several, so it is as it was in the
     * first run that made the call.
     *
     * @param madeTheCall of an earlier run's id
     */
    String keyPrefix(Predicate<String> madeTheCall) {
        return runIds().stream()
                .filter(madeTheCall)
                .findFirst()
                .flatMap(id -> storage.read(tx -> tx.table(RunTable.class).find(run.tenant, id)))
                .map(first -> first.labels.getOrDefault(KEYS_OF, first.work()))
                .orElseGet(this::ownKeyPrefix);
    }

    /** Not this work's id if another has paid for a row, since that may have died in a call that it never stored. */
    private String ownKeyPrefix() {
        return paidBy.isEmpty() ? run.work() : paidBy.get(0);
    }

    /** The earlier runs of this work, and of any other that has paid for one of its rows. */
    synchronized List<String> runIds() {
        if (runIds == null) {
            Set<String> works = new LinkedHashSet<>(paidBy);
            if (!run.work().equals(run.id)) {
                works.add(run.work());
            }
            runIds = works.isEmpty()
                    ? List.of()
                    : storage.read(tx -> tx.table(RunTable.class).attemptsAt(run.tenant, works)).stream()
                            .filter(id -> !id.equals(run.id))
                            .toList();
        }
        return runIds;
    }

    /**
     * Notes, before the model is called, that the run will pay for these rows, or with none for its work as a whole.
     *
     * @throws RunStopped if that has been done too often, or another run has come first
     */
    synchronized void takeUp(List<Finding> findings) {
        if (takenUp || (findings.isEmpty() && !run.isOwed() && run.work().equals(run.id))) {
            return;
        }
        List<AttemptRow> fresh = findings.isEmpty()
                ? List.of(AttemptRow.first(run.work(), "", String.valueOf(run.version), run, List.of()))
                : findings.stream()
                        .map(row -> AttemptRow.first(row.subject(), row.tag(), row.fingerprint(), run, List.of()))
                        .toList();
        List<String> subjects = fresh.stream().map(AttemptRow::subject).toList();
        List<AttemptRow> history =
                storage.read(tx -> tx.table(AttemptTable.class).find(run.tenant, run.agent, subjects));
        List<AttemptRow> rows = withHistory(fresh, history);
        paidBy = rows.stream()
                .flatMap(row -> row.paidBy().stream())
                .distinct()
                .sorted()
                .toList();
        runIds = null;
        takenUp = true;
        if (session.find(FIRST_REPLY).isPresent()) {
            resumed = rows.stream().allMatch(row -> row.runId().equals(run.id) && row.canResume());
            return;
        }
        List<StepRow> conversation = resumable(rows);
        resumed = !conversation.isEmpty();
        List<AttemptRow> taken =
                rows.stream().map(row -> row.takenBy(run, resumed)).toList();
        Optional<AttemptRow> exhausted = taken.stream()
                .filter(row -> row.isExhausted() && !run.isByHand())
                .findFirst();
        // A worker that took the run over would take inherited replies for a sign that this check had passed.
        session.inherit(exhausted.isPresent() ? List.of() : conversation, tx -> {
            RowClaims.requireFree(tx, session, findings, history);
            AttemptTable table = tx.table(AttemptTable.class);
            if (run.retryOf != null) {
                table.deleteOfWork(run.tenant, run.work());
            }
            table.save(run.tenant, run.agent, taken, session.now());
            if (!ownKeyPrefix().equals(run.work())) {
                session.addLabels(tx, Map.of(KEYS_OF, ownKeyPrefix()));
            }
        });
        exhausted.ifPresent(this::stopPaying);
    }

    /** Each row as earlier runs left it. One that has changed starts its count again, and keeps its side effects. */
    private List<AttemptRow> withHistory(List<AttemptRow> fresh, List<AttemptRow> history) {
        Map<List<String>, AttemptRow> known =
                history.stream().collect(Collectors.toMap(row -> List.of(row.subject(), row.tag()), row -> row));
        return fresh.stream()
                .map(row -> {
                    AttemptRow old = known.get(List.of(row.subject(), row.tag()));
                    if (old == null) {
                        return row;
                    }
                    boolean same = old.fingerprint().equals(row.fingerprint())
                            && old.progress() != AttemptRow.Progress.DISMISSED;
                    return same
                            ? old
                            : AttemptRow.first(row.subject(), row.tag(), row.fingerprint(), run, old.paidBy());
                })
                .toList();
    }

    private void stopPaying(AttemptRow exhausted) {
        String detail = "it has had " + exhausted.paid() + " paid attempts; the last: " + exhausted.problem();
        // The next scan parks an exhausted row by itself, and goes on with the others.
        throw exhausted.isWholeWork()
                ? new RunStopped(RunReason.PAID_ATTEMPT_LIMIT, detail)
                : new RunStopped(Setback.until(
                        session.now(),
                        RunReason.PUT_OFF,
                        "the row of " + exhausted.subject() + " must be parked first"));
    }

    /** The steps to carry on from; none unless one earlier run of the same kind has just these rows still open. */
    private List<StepRow> resumable(List<AttemptRow> rows) {
        String earlier = rows.get(0).runId();
        if (run.isByHand()
                || !rows.stream().allMatch(row -> row.canResume() && row.runId().equals(earlier))) {
            return List.of();
        }
        boolean intact = rows.get(0).progress() == AttemptRow.Progress.INTACT;
        return storage.read(tx -> {
            RunTable runs = tx.table(RunTable.class);
            return runs.find(run.tenant, earlier)
                    .filter(other -> Objects.equals(other.subject, run.subject))
                    .map(other -> {
                        List<StepRow> steps = runs.steps(run.tenant, earlier, 0);
                        return leftOnly(rows, steps, PaidAttempts.askedFor(tx, other))
                                ? soundPart(steps, intact)
                                : List.<StepRow>of();
                    })
                    .orElse(List.of());
        });
    }

    /** A row that has since gone, been parked or been taken by another run is still in the conversation, to be acted on. */
    private boolean leftOnly(List<AttemptRow> rows, List<StepRow> steps, Set<List<Optional<String>>> asked) {
        Set<List<String>> ours =
                rows.stream().map(row -> List.of(row.subject(), row.tag())).collect(Collectors.toSet());
        return steps.stream()
                .filter(step -> step.kind() == Step.Kind.WATCH && step.key().equals(WatchScan.KEY))
                .flatMap(step -> Findings.fromJson(step.output()).rows().stream())
                .allMatch(shown -> ours.contains(List.of(shown.subject(), shown.tag()))
                        || asked.contains(
                                List.of(Optional.of(shown.subject()), Optional.of(run.agent + "/" + shown.tag()))));
    }

    /** The conversation up to the first call that a tool did not answer, or else up to an answer that was spoiled. */
    private List<StepRow> soundPart(List<StepRow> all, boolean intact) {
        List<StepRow> steps = all.stream()
                .filter(step -> step.kind() == Step.Kind.PROMPT || step.kind() == Step.Kind.TOOL || step.isReply())
                .toList();
        List<StepRow> sound = steps.stream()
                .takeWhile(step -> ToolFault.of(step).isEmpty()
                        && (intact
                                || !step.isReply()
                                || !Transcripts.reply(step)
                                        .message()
                                        .toolCalls()
                                        .isEmpty()))
                .toList();
        // A model that is not told of a later call would make it again, in other words.
        boolean actedLater = steps.stream()
                .skip(sound.size())
                .dropWhile(step -> !step.isReply())
                .anyMatch(step -> step.kind() == Step.Kind.TOOL && !step.error() && hasSideEffects.test(step.name()));
        return actedLater || sound.stream().noneMatch(StepRow::isReply) ? List.of() : sound;
    }
}
