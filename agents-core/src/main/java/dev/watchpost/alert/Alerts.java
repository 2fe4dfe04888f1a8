package dev.watchpost.alert;

import dev.watchpost.error.ConflictException;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.time.Instant;
import java.util.List;

/** One tenant's outbox, for operators. Thread-safe. Hosts use this; they do not implement it. */
public interface Alerts {
    /** A message as it is now, or {@link NotFoundException} if the tenant has none with this id. */
    Alert get(String id);

    /** The matching messages of every kind, newest first. They can be filtered by agent, subject, run and state. */
    Page<Alert> list(Query query);

    /**
     * The messages that failed and that nobody has dealt with, newest first, filtered as in {@link #list}. They are
     * parked, rejected or in doubt, or being tried again. A rejected alert leaves once a later one takes its place.
     */
    Page<Alert> undelivered(Query query);

    /**
     * Sends a message again, with a new day of retries. An alert whose tag another has taken meanwhile is not posted. For
     * one in {@link DeliveryState#NEEDS_OPERATOR} this risks a second message.
     *
     * @throws ConflictException unless it is {@code PARKED}, {@code REJECTED} or in {@code NEEDS_OPERATOR}
     */
    void resend(String id, String operator);

    /**
     * Gives up on an undelivered message. It keeps its tag, unless it was rejected: then it stays so, with none.
     *
     * @throws ConflictException unless it is undelivered, and in a state that {@link #resend} takes
     */
    void dismiss(String id, String operator);

    /**
     * Resends every undelivered message in this state, and says how many that was.
     *
     * @throws InvalidInputException unless the state is one that {@link #resend} takes
     */
    int resendAll(DeliveryState state, String operator);

    /** Like {@link #resendAll}, but dismisses them. */
    int dismissAll(DeliveryState state, String operator);

    /** Where people stand with a subject's alerts; in status {@code NONE} if none has been posted. */
    Review review(Object subject);

    /** The subjects that have been alerted on, latest change first. They can be filtered by subject and state. */
    Page<Review> reviews(Query query);

    /**
     * Resolves every open alert on a subject, as the Resolve button does. A second call does nothing.
     *
     * @throws NotFoundException if no alert on the subject has been posted
     */
    void resolve(Object subject, String user);

    /**
     * Makes a resolved subject unresolved again, with the owner that it had. Nothing is posted, its messages stay marked
     * as resolved, and they do not escalate.
     */
    void reopen(Object subject, String user);

    /**
     * Gives a subject's open alerts an owner, as "Assign to…" does. They will not escalate.
     *
     * @throws NotFoundException if no alert on the subject has been posted
     * @throws ConflictException if they have been resolved
     */
    void assign(Object subject, String assignee, String user);

    /**
     * Frees one tag of one subject, so that the next run that finds it alerts again. What was posted stays as it is.
     *
     * @param tag a whole tag, such as {@code ownership-watcher/three-plus-agents}
     * @return whether the subject had the tag
     */
    boolean rearm(Object subject, String tag, String user);

    /**
     * Stops some alerts until a time. Their subjects stay untagged, so a later run may alert on them. Those that were in
     * the outbox already, and escalations, wait for the silence to end.
     *
     * @throws InvalidInputException if the time has passed, or the scope names an agent that the tenant lacks
     */
    Silence silence(Silence.Scope scope, Instant until, String reason, String author);

    /** The silences in force, oldest first. There are at most 1,000. */
    List<Silence> silences();

    /**
     * Ends a silence now.
     *
     * @throws NotFoundException if none with this id is in force
     */
    void lift(String silenceId, String operator);
}
