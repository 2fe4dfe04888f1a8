package dev.watchpost.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A message in a {@link LoopbackSlack}. Immutable, as long as nobody changes its tree. */
public final class SlackMessage {
    private static final Pattern MENTION = Pattern.compile("<[!@][^>]*>");
    private static final Pattern BARE_MENTION = Pattern.compile("@(?:channel|here|everyone)\\b");

    private final String channel;
    private final ObjectNode json;

    SlackMessage(String channel, ObjectNode json) {
        this.channel = channel;
        this.json = json;
    }

    /** The id of its conversation. */
    public String channel() {
        return channel;
    }

    /** Its timestamp, which Slack uses as its id. */
    public String ts() {
        return json.path("ts").asText();
    }

    /** The timestamp of the message that it replies to. */
    public Optional<String> threadTs() {
        return Optional.ofNullable(json.path("thread_ts").textValue());
    }

    /** The id of the notification that its metadata names. */
    public Optional<String> notificationId() {
        return Optional.ofNullable(json.at("/metadata/event_payload/id").textValue());
    }

    /** The text of its header; empty if it has none. */
    public String title() {
        return json.at("/blocks/0/type").asText().equals("header")
                ? json.at("/blocks/0/text/text").asText()
                : "";
    }

    /** Every text of its blocks, button labels included, in order and as sent. */
    public List<String> texts() {
        return SlackLimits.textObjects(json.path("blocks"))
                .map(text -> text.path("text").asText())
                .toList();
    }

    /** The mentions that Slack would find in it, such as {@code <!channel>}. */
    public List<String> mentions() {
        List<String> mentions = new ArrayList<>();
        MENTION.matcher(json.path("text").asText()).results().forEach(found -> mentions.add(found.group()));
        SlackLimits.textObjects(json.path("blocks"))
                .filter(text -> text.path("type").asText().equals("mrkdwn"))
                .forEach(text -> {
                    String markup = text.path("text").asText();
                    MENTION.matcher(markup).results().forEach(found -> mentions.add(found.group()));
                    if (!text.path("verbatim").asBoolean()) {
                        BARE_MENTION.matcher(markup).results().forEach(found -> mentions.add(found.group()));
                    }
                });
        return mentions;
    }

    /** The message as Slack's history shows it, with {@code text}, {@code blocks} and {@code metadata}. */
    public JsonNode json() {
        return json;
    }

    @Override
    public String toString() {
        return "SlackMessage[" + channel + " " + ts() + " " + texts() + "]";
    }
}
