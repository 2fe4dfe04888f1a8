package dev.watchpost.slack;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a message is, spelled {@code channel:ts}, or {@code channel:ts:root} for a reply.
 *
 * @param root the timestamp of the message that starts its thread; its own if it is not a reply
 */
record MessageId(String channel, String ts, String root) {
    private static final Pattern SPELLING = Pattern.compile("(\\w+):([0-9]+\\.[0-9]+)(?::([0-9]+\\.[0-9]+))?");

    /** The id of a message that Slack has just shown us. */
    static MessageId of(String channel, String ts, JsonNode message) {
        MessageId id = new MessageId(channel, ts, message.path("thread_ts").asText(ts));
        if (!SPELLING.matcher(id.toString()).matches()) {
            throw SlackFailure.inDoubt("Slack's reply did not say where the message is");
        }
        return id;
    }

    static MessageId parse(String text) {
        Matcher parts = SPELLING.matcher(text);
        if (!parts.matches()) {
            throw SlackFailure.permanent(text + " is not the id of a Slack message");
        }
        return new MessageId(parts.group(1), parts.group(2), requireNonNullElse(parts.group(3), parts.group(2)));
    }

    @Override
    public String toString() {
        return channel + ":" + ts + (root.equals(ts) ? "" : ":" + root);
    }
}
