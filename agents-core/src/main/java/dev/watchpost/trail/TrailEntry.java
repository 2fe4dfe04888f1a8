package dev.watchpost.trail;

import java.time.Instant;
import java.util.Optional;

/** One thing that happened to an event or a subject, and why. Hosts read these; they do not implement them. */
public interface TrailEntry {
    /** What happened, roughly in the order of an event's way. Later releases may add to these. */
    enum Outcome {
        /** Requests failed an endpoint's signature check. Nobody can know what they were about. */
        BAD_SIGNATURE,
        /** Signed requests could not be read. */
        BAD_REQUEST,
        /** Signed requests were of a kind that makes no event. */
        IGNORED,
        /** A kind of trigger could not be asked for events, or gave one that cannot be stored. */
        TRIGGER_FAILED,
        /** The event was stored. */
        RECEIVED,
        /** The event came again with the same id, and was dropped. */
        DUPLICATE,
        /** No trigger listens for the event's type. */
        NO_TRIGGER,
        /** A trigger listens for the type, and its condition does not hold. */
        CONDITION_FAILED,
        /** The trigger, or all triggers of its kind, are switched off. */
        SWITCHED_OFF,
        /** The trigger names a subject that the payload does not have. */
        NO_SUBJECT,
        /** The agent is paused. */
        PAUSED,
        /** A run of the trigger finished too recently. */
        COOLDOWN,
        /** A scheduled time passed while no node was running, and the trigger skips those. */
        MISSED,
        /** A scheduled time came while the scan before it had not finished. */
        OVERLAP,
        /** A run was queued. */
        QUEUED,
        /** The event joined a run that was already waiting. */
        DEBOUNCED,
        /** The subject has left a watch query, which ends its episode. */
        CLEARED,
        /** The subject's tag was freed, so it may be alerted on again. */
        REARMED,
        /** The subject must stay in a watch query, or out of it, for longer before that counts. */
        PENDING,
        /** The model was shown the subject's row, and raised no alert. */
        DECLINED,
        /** People had been told already. */
        ALREADY_TAGGED,
        /** The run could raise no more alerts, so the subject waits for the next. */
        LIMIT_REACHED,
        /** An alert was asked for with a tag or subject that is not allowed. */
        ALERT_REFUSED,
        /** An operator has silenced the alert, so the subject stays untagged. */
        SILENCED,
        /** The subject was in the backlog of a new agent's first scan, which tagged it without an alert. */
        BASELINED,
        /** The run's watch queries found nothing that had not been tagged or declined. */
        NOTHING_NEW,
        /** The run succeeded. */
        RUN_SUCCEEDED,
        /** The run failed. */
        RUN_FAILED,
        /** The run was cancelled. */
        RUN_CANCELLED,
        /** The work is still owed, and will be tried again. */
        WILL_RETRY,
        /** The work is still owed, and waits for a person. */
        PARKED,
        /** Work that was owed has been done by a later run, or called off by a person. */
        NO_LONGER_OWED,
        /** The alert waits in the outbox. */
        DELIVERY_PENDING,
        /** The alert may or may not have been posted. */
        DELIVERY_UNKNOWN,
        /** The alert was not posted. */
        DELIVERY_FAILED,
        /** The agent is in shadow, so the alert was recorded and not posted. */
        SHADOWED,
        /** The alert was posted. */
        SENT,
        /** A process that had been frozen posted an alert that had been sent again meanwhile. */
        SENT_TWICE,
        /** Somebody gave the subject's alerts an owner. */
        ASSIGNED,
        /** The alert found no owner in time, so somebody else was told. */
        ESCALATED,
        /** Somebody resolved the subject's alerts. */
        RESOLVED,
        /** A change was stored, but could not be written into its message or passed to the host. */
        FOLLOW_UP_FAILED,
        /** A person made a resolved subject unresolved again. */
        REOPENED
    }

    /** When it happened. */
    Instant time();

    /** What happened. */
    Outcome outcome();

    /** Why, in words. */
    String detail();

    /** The slug of the agent or workflow concerned. */
    Optional<String> agent();

    /** The event concerned. */
    Optional<String> eventId();

    /** The run concerned. */
    Optional<String> runId();

    /** The subject concerned. */
    Optional<String> subject();

    /** The tag concerned. */
    Optional<String> tag();
}
