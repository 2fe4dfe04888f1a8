package dev.watchpost.deploy.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.internal.StoredDefinition;
import java.util.List;

/** Files all that is stored of an agent under another slug. */
public interface RenameTable {
    /** Moves every row but those of timers, live and in shadow. The new slug must have none. */
    void move(String tenant, String from, String to);

    /** Replaces the body of a stored version. */
    void rewrite(StoredDefinition version, JsonNode body);

    /** The subjects that the agent's alerts and trail name. */
    List<String> subjects(String tenant, String agent);

    /** A number that rises whenever the agent raises an alert or one of its alerts changes. */
    long alertChanges(String tenant, String agent);
}
