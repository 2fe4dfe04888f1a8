package dev.watchpost.alert;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.ledger.Subjects;
import java.util.Collection;
import java.util.Set;

/**
 * One run's way to people, bound to its tenant, agent, tag namespace, channel and limits. Every message goes through
 * the outbox, so a resumed run posts nothing twice. Hosts use this; they do not implement it.
 */
public interface Alerter {
    /**
     * Alerts on a subject unless it already has the tag, and waits briefly for the outcome.
     *
     * @param subject as {@link Subjects#of} spells it
     * @param tag a flag key, bare or in the agent's own namespace
     * @param summary plain text; may be empty
     */
    AlertResult alert(String subject, String tag, String title, String summary);

    /**
     * Those of the subjects that have the tag, or an alert with it on its way.
     *
     * @throws InvalidInputException if the agent may not use the tag
     */
    Set<String> tagged(String tag, Collection<String> subjects);

    /**
     * Posts Markdown with no tag, in as many messages as it needs, and waits briefly for the outcome.
     *
     * @param channel chosen by the host's code, never by a model
     * @param idempotencyKey within one run, a second post with this key sends nothing
     */
    AlertResult post(String channel, String markdown, String idempotencyKey);
}
