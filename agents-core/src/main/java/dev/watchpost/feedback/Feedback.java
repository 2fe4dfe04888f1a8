package dev.watchpost.feedback;

import dev.watchpost.alert.Opinion;
import dev.watchpost.backtest.eval.EvalSet;
import dev.watchpost.error.ConflictException;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;

/**
 * What one tenant's people say of its alerts, and what follows from that. A person has one rating of an alert, and a
 * later one replaces it. A person's name is at most 200 characters, and a reason at most 500. Thread-safe. Hosts use
 * this; they do not implement it.
 */
public interface Feedback {
    /**
     * Rates an alert as worth reading. One that was raised in shadow can be rated too.
     *
     * @throws NotFoundException if the tenant has no such message
     * @throws ConflictException if it is no alert, as a digest is not, or nobody can have seen it
     */
    RatedAlert markUseful(String alertId, Opinion opinion);

    /** Rates an alert as false. It throws as {@link #markUseful} does. */
    RatedAlert markNotUseful(String alertId, Opinion opinion);

    /**
     * Says that an agent should have alerted on a subject with a tag. It raises no alert.
     *
     * @param tag a whole tag, such as {@code ownership-watcher/three-plus-agents}
     * @throws NotFoundException if the tenant has no such agent
     * @throws InvalidInputException if the tag is not whole, or the agent cannot use it
     * @throws ConflictException if it did alert
     */
    RatedAlert markMissed(Object subject, String tag, Opinion opinion);

    /**
     * Takes back a person's rating of an alert or a miss, if they gave one.
     *
     * @throws NotFoundException if the tenant has no such message or miss
     */
    void withdraw(String id, String person);

    /** The ratings of an alert or a miss; empty if there are none. */
    Optional<RatedAlert> find(String id);

    /** The rated alerts and the misses, newest first. They can be filtered by agent, subject, run and {@link Rating}. */
    Page<RatedAlert> list(Query query);

    /**
     * By slug, the precision of each agent that has feedback on the days from the first to the last inclusive. An alert
     * belongs to the day on which it was raised, in the runtime's billing zone.
     */
    Map<String, Precision> precision(LocalDate first, LocalDate last);

    /**
     * An agent's newest 200 rated alerts and misses as eval cases, one for each run; empty if it has none. A case has
     * what its model was shown, and expects what people said. It holds ticket text.
     */
    Optional<EvalSet> cases(String agent);

    /**
     * Finds out what a changed definition would do with the alerts that people rated. It works on the calling thread,
     * may call the runtime's models and read the host's data, and changes nothing.
     *
     * @throws InvalidInputException if this runtime could not run the definition, or there is no feedback to try it on
     */
    TrialReport tryOut(Trial trial);
}
