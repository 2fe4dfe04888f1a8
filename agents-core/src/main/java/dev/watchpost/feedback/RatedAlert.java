package dev.watchpost.feedback;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** An alert that people have rated, or one that they missed. Hosts read these; they do not implement them. */
public interface RatedAlert {
    /** One person's rating. Hosts do not implement this. */
    interface Vote {
        /** Who gave it, as a button press or the host named them. */
        String person();

        /** What they said. */
        Rating rating();

        /** Why; may be empty. */
        String reason();

        /** When they last changed it. */
        Instant at();
    }

    /** The alert's id. A miss has one of its own. */
    String id();

    /** The agent's slug. */
    String agent();

    /** The agent's version that raised the alert or passed the ticket over; 0 if its run has been erased. */
    int version();

    /** The flag key, without the agent's namespace. */
    String tag();

    /** What it is about. */
    String subject();

    /** The alert's title; empty for a miss. */
    String title();

    /** The run that raised the alert or, if one is known, that showed the missed ticket to a model. */
    Optional<String> runId();

    /** When the alert was raised, or the miss was first reported. */
    Instant at();

    /** What most of the votes say. */
    Rating rating();

    /** One for each person, oldest first. */
    List<Vote> votes();
}
