package dev.watchpost.store;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.store.internal.Selection;
import java.util.Map;

/**
 * Which page of a list to read, newest first. Every filter that is set must hold; a list says which it knows, and
 * refuses the others with {@link InvalidInputException}. Immutable.
 */
public sealed interface Query permits Selection {
    /** The newest 50 of everything. */
    static Query all() {
        return new Selection(Map.of(), Long.MAX_VALUE, 50);
    }

    /** Only what belongs to the agent or workflow with this slug. */
    Query agent(String slug);

    /** Only what is about this subject. */
    Query subject(String subject);

    /** Only what belongs to this run. */
    Query run(String runId);

    /** Only what is in this state, such as a run's status or an alert's delivery state. */
    Query state(Enum<?> state);

    /** The page that follows the one whose {@link Page#next()} this is; any other text is an {@link InvalidInputException}. */
    Query after(String cursor);

    /** At most this many; {@link InvalidInputException} unless that is from 1 to 1,000. */
    Query limit(int limit);

    /** The page's size. */
    int limit();
}
