package dev.watchpost.run.internal.owed;

import dev.watchpost.run.internal.queue.RunRow;
import java.util.List;
import java.util.stream.Stream;

/**
 * A watch row that a model has been asked about and that has no outcome yet, with what has been paid for it. A run with
 * no rows has one for its whole work, whose tag is empty and whose subject is the work's id.
 *
 * @param fingerprint of the row and the agent's version; the count starts again when it changes
 * @param workId the work that has the row now
 * @param runId the latest run that had it
 * @param paidBy the ids of the pieces of work whose runs have paid for it, oldest first
 * @param problem why the latest paid attempt came to nothing
 */
public record AttemptRow(
        String subject,
        String tag,
        String fingerprint,
        String workId,
        String runId,
        int paid,
        Progress progress,
        List<String> paidBy,
        String problem) {
    public static final int MAX_PAID = 3;

    /** What the next attempt can make of the latest one's conversation. The names are stored. */
    public enum Progress {
        /** Nothing: it starts again, and pays. */
        NONE,
        /** It goes on from before a reply that was spoiled, and pays for that again. */
        SPOILED,
        /** It goes on from the end, and pays for nothing twice. */
        INTACT,
        /** Nothing, and a person has given the row up. */
        DISMISSED
    }

    /** A row that has not been paid for, or has changed since it was. */
    public static AttemptRow first(String subject, String tag, String fingerprint, RunRow run, List<String> paidBy) {
        return new AttemptRow(subject, tag, fingerprint, run.work(), run.id, 0, Progress.NONE, paidBy, "");
    }

    public boolean isWholeWork() {
        return tag.isEmpty();
    }

    public boolean canResume() {
        return progress == Progress.SPOILED || progress == Progress.INTACT;
    }

    public boolean isExhausted() {
        return paid >= MAX_PAID && progress != Progress.INTACT;
    }

    public AttemptRow heldBy(String work) {
        return new AttemptRow(subject, tag, fingerprint, work, runId, paid, progress, paidBy, problem);
    }

    public AttemptRow takenBy(RunRow run, boolean resuming) {
        return new AttemptRow(
                subject,
                tag,
                fingerprint,
                run.work(),
                run.id,
                paid,
                resuming ? progress : Progress.NONE,
                paidBy,
                problem);
    }

    /** After a run that has had replies about the row. */
    AttemptRow charged(Progress next, String why) {
        List<String> payers =
                Stream.concat(paidBy.stream(), Stream.of(workId)).distinct().toList();
        return new AttemptRow(
                subject,
                tag,
                fingerprint,
                workId,
                runId,
                progress == Progress.INTACT ? paid : paid + 1,
                next,
                payers,
                why);
    }

    /** Not to be tried again until a person says so, as a piece of work of its own. */
    AttemptRow parkedAs(String work) {
        return new AttemptRow(
                subject, tag, fingerprint, work, runId, Math.max(paid, MAX_PAID), Progress.NONE, paidBy, problem);
    }
}
