package dev.watchpost.conversation.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.internal.queue.RunRow;
import java.util.List;
import java.util.Optional;

/** What a turn has besides its run: the message's id, and the tool calls that later turns are reminded of. */
public interface TurnTable {
    /**
     * A turn whose run has ended.
     *
     * @param input its run's
     * @param answeredBy the agent and version that made the exchanges; empty if there are none
     */
    record Past(JsonNode input, RunReason reason, String output, String answeredBy, JsonNode exchanges) {}

    void insert(RunRow run, String messageId);

    /** The id of the run that a message already has. */
    Optional<String> runOf(String tenant, String agent, String subject, String messageId);

    void saveExchanges(RunRow run, String answeredBy, JsonNode exchanges);

    /** The contact's latest turns before this one, newest first. */
    List<Past> before(RunRow run, int limit);
}
