package dev.watchpost.run.internal.session;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Interrupts a run that is stuck in a tool or a model call when its time is up, in real time. One that does not answer is
 * abandoned by its {@link Runner}.
 */
public final class Watchdog {
    /** How long an interrupted run has to end by itself, and so to say what it was waiting for. */
    static final Duration GRACE = Duration.ofSeconds(2);

    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, work -> {
        Thread thread = new Thread(work, "watchpost-watchdog");
        thread.setDaemon(true);
        return thread;
    });

    public Watchdog() {
        timer.setRemoveOnCancelPolicy(true);
    }

    /** Does the work on this thread, within the limit on the run's time. */
    public <T> T guard(RunSession session, Duration limit, Supplier<T> work) {
        session.limitTime(limit);
        Duration left = session.timeLeft();
        session.allow(left);
        Alarm alarm = new Alarm(Thread.currentThread());
        Future<?> pending = timer.schedule(alarm::ring, left.toMillis(), TimeUnit.MILLISECONDS);
        try {
            T result = work.get();
            if (session.hungInSimulatedTime()) {
                throw session.outOfTime();
            }
            return result;
        } catch (RuntimeException e) {
            throw alarm.disarm() ? session.outOfTime() : e;
        } finally {
            pending.cancel(false);
            alarm.disarm();
            session.allowOutsideLimit();
        }
    }

    public void stop() {
        timer.shutdownNow();
    }

    private static final class Alarm {
        private final Thread worker;
        private boolean armed = true;
        private boolean rang;

        Alarm(Thread worker) {
            this.worker = worker;
        }

        synchronized void ring() {
            if (armed) {
                rang = true;
                worker.interrupt();
            }
        }

        /** Says whether it rang, and leaves the worker with no interrupt of ours pending. */
        synchronized boolean disarm() {
            if (armed && rang) {
                Thread.interrupted();
            }
            armed = false;
            return rang;
        }
    }
}
