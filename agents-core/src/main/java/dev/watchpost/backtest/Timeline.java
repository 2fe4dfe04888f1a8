package dev.watchpost.backtest;

import dev.watchpost.trigger.Event;
import java.time.Instant;

/**
 * A backtest's simulated time, for a host that changes its data as it replays. Use it from the thread that got it.
 * Hosts use this; they do not implement it.
 */
public interface Timeline {
    /** Does the work that falls due up to this instant. Call it before changing the data to what it was then. */
    void advanceTo(Instant instant);

    /** Advances to the event's time, if it has one, and publishes it. An event outside the period is left out. */
    void publish(Event event);
}
