package dev.watchpost.tools.internal.sql;

import dev.watchpost.error.WatchpostException;
import dev.watchpost.internal.PassingFault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Lets a few queries run at a time. A turn lapses, so a driver that never returns keeps no other query out. Thread-safe. */
final class QueryTurns {
    private static final long LOOK_AGAIN_MILLIS = 100;

    private final int concurrency;
    private final List<Deadline> taken = new ArrayList<>();

    QueryTurns(int concurrency) {
        this.concurrency = concurrency;
    }

    /** Gives the turn, to be given back. */
    synchronized Deadline take(Duration wait, Duration hold) {
        Deadline patience = Deadline.after(wait);
        taken.removeIf(Deadline::passed);
        while (taken.size() >= concurrency) {
            if (patience.passed()) {
                throw PassingFault.unavailable(
                        "The query did not run: too many others are running. Try again later.", null);
            }
            try {
                wait(Math.min(LOOK_AGAIN_MILLIS, wait.toMillis() + 1));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new WatchpostException("The query did not run: it was interrupted.", e);
            }
            taken.removeIf(Deadline::passed);
        }
        Deadline turn = Deadline.after(hold);
        taken.add(turn);
        return turn;
    }

    synchronized void giveBack(Deadline turn) {
        taken.remove(turn);
        notifyAll();
    }
}
