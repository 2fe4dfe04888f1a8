package dev.watchpost.run;

import dev.watchpost.alert.Alert;

/**
 * Sees what this node does, after it is committed. Methods are called on workers' threads, so they must be quick and
 * thread-safe; what they throw is logged, without its message, and changes nothing. One in which a call has hung for
 * ten seconds is passed over for ten minutes, or until the call returns. If it hangs on a run's own thread, that run
 * loses the attempt and is tried again. A crash too can lose a call: the store is the record.
 */
public interface RunListener {
    /** A worker has taken a run, for the first time or to resume it. */
    default void runStarted(Run run) {}

    /** The worker has let go of the run: it ended, waits or was taken over. Follows each start, on the same thread. */
    default void runReleased(Run run) {}

    /** A step was stored; it comes masked, if the runtime has a mask. The run is as it was when the worker took it. */
    default void stepFinished(Run run, Step step) {}

    /** A run has ended. Its alerts may still be on their way. */
    default void runFinished(Run run) {}

    /** An approval was asked for, or has stopped waiting: see {@link Approval#state()}. */
    default void approvalChanged(Approval approval) {}

    /** A message of any kind was posted, or will not be without an operator: see {@link Alert#state()}. */
    default void alertSettled(Alert alert) {}
}
