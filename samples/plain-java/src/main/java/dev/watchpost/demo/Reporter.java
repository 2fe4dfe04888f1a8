package dev.watchpost.demo;

import dev.watchpost.alert.Alert;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.Notification;
import dev.watchpost.demo.output.Output;
import dev.watchpost.demo.output.Summary;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunListener;
import dev.watchpost.run.RunStatus;
import java.util.Set;

/** Prints what this process delivers and what fails, and keeps the counts for the summary. */
final class Reporter implements RunListener {
    private static final int FAILURES_SHOWN = 20;
    private static final Set<DeliveryState> FAILED =
            Set.of(DeliveryState.REJECTED, DeliveryState.NEEDS_OPERATOR, DeliveryState.PARKED);

    private final Output output;
    private long runs;
    private long modelRuns;
    private long modelCalls;
    private long alerts;
    private long dispatched;
    private long failedRuns;
    private long failedAlerts;

    Reporter(Output output) {
        this.output = output;
    }

    @Override
    public synchronized void runFinished(Run run) {
        runs++;
        modelRuns += run.modelCalls() > 0 ? 1 : 0;
        modelCalls += run.modelCalls();
        if (run.status() == RunStatus.FAILED) {
            failedRuns++;
            failure("A run of " + run.agent()
                    + run.subject().map(subject -> " on " + subject).orElse("") + " failed: "
                    + (run.detail().isEmpty()
                            ? run.reason().map(String::valueOf).orElse("")
                            : run.detail()));
        }
    }

    @Override
    public synchronized void alertSettled(Alert alert) {
        Notification message = alert.notification();
        String what =
                message.subject().map(subject -> "alert on " + subject).orElse("message") + " to " + message.channel();
        dispatched += FAILED.contains(alert.state()) ? 0 : 1;
        switch (alert.state()) {
            case SENT -> {
                alerts += message.kind() == Notification.Kind.ALERT ? 1 : 0;
                output.delivered(message);
            }
            case REJECTED, PARKED -> failedAlert(message, "The " + what + " was not delivered: " + alert.reason());
            case NEEDS_OPERATOR ->
                failedAlert(message, "The " + what + " may not have been delivered: " + alert.reason());
            case SHADOWED ->
                output.notice(
                        alert.agent() + " is in shadow, so the " + what + " was only recorded: " + message.title());
            default -> {}
        }
    }

    synchronized long alerts() {
        return alerts;
    }

    /** How many messages of any kind have left the outbox without failing. */
    synchronized long dispatched() {
        return dispatched;
    }

    synchronized Summary summary(long events) {
        return new Summary(events, runs, modelRuns, modelCalls, alerts, failedRuns, failedAlerts);
    }

    private void failedAlert(Notification message, String why) {
        // A notice of a failure often fails for the same reason, and is not a second failure.
        if (message.kind() != Notification.Kind.NOTICE) {
            failedAlerts++;
            failure(why);
        }
    }

    private void failure(String text) {
        long failures = failedRuns + failedAlerts;
        if (failures <= FAILURES_SHOWN) {
            output.notice(failures < FAILURES_SHOWN ? text : text + "\nFurther failures are only counted.");
        }
    }
}
