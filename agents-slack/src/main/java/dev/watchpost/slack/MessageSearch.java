package dev.watchpost.slack;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.alert.Notification;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** One search for a message whose reply was lost. It ends empty only if every place where that could be was read. */
final class MessageSearch {
    /** Slack stamps messages by its own clock. */
    private static final Duration CLOCK_SKEW = Duration.ofMinutes(10);

    private final Workspace workspace;
    private final Channels channels;
    private final Notification notification;
    private final String oldest;
    private boolean sawCopy;

    MessageSearch(Workspace workspace, Channels channels, Notification notification, Instant since) {
        this.workspace = workspace;
        this.channels = channels;
        this.notification = notification;
        this.oldest = Math.max(0, since.minus(CLOCK_SKEW).getEpochSecond()) + ".000000";
    }

    Optional<MessageId> find() {
        Optional<MessageId> found = whereItWasSent();
        if (found.isEmpty() && sawCopy) {
            // It may be ours after all, from before the app was installed again.
            throw SlackFailure.permanent("a message has its id, but is from another bot");
        }
        return found;
    }

    private Optional<MessageId> whereItWasSent() {
        Optional<MessageId> parent = notification.thread().map(MessageId::parse);
        if (parent.isPresent()) {
            // A reply to a message that is gone may land in the channel itself.
            return inThread(parent.get()).or(() -> inChannel(parent.get().channel()));
        }
        return Destination.at(
                notification.channel(),
                destination -> destination instanceof Destination.Named channel
                        ? byName(channel)
                        : inChannel(channels.address(workspace, destination)));
    }

    /** A name can pass to another channel, so a miss in the one that we remember is checked against Slack's list. */
    private Optional<MessageId> byName(Destination.Named channel) {
        Optional<String> remembered = channels.remembered(workspace, channel);
        Optional<MessageId> found = remembered.flatMap(this::inChannel);
        if (found.isPresent()) {
            return found;
        }
        Optional<String> listed;
        try {
            listed = Channels.listed(workspace, channel);
        } catch (SlackFailure failure) {
            if (remembered.isPresent() && failure.hasCode("missing_scope")) {
                return Optional.empty();
            }
            throw failure;
        }
        if (listed.isEmpty()) {
            throw SlackFailure.permanent("the app can see no channel named #" + channel.name());
        }
        return listed.equals(remembered) ? Optional.empty() : inChannel(listed.get());
    }

    private Optional<MessageId> inThread(MessageId parent) {
        try {
            return search("conversations.replies", parent.channel(), Map.of("ts", parent.root()));
        } catch (SlackFailure failure) {
            if (failure.hasCode("thread_not_found")) {
                return Optional.empty();
            }
            throw failure;
        }
    }

    private Optional<MessageId> inChannel(String channel) {
        return search("conversations.history", channel, Map.of());
    }

    private Optional<MessageId> search(String method, String channel, Map<String, String> more) {
        Map<String, String> arguments = new HashMap<>(more);
        arguments.put("channel", channel);
        arguments.put("oldest", oldest);
        arguments.put("include_all_metadata", "true");
        return workspace
                .findFirst(method, arguments, "messages", this::isTheOne)
                .map(message -> MessageId.of(channel, message.path("ts").asText(), message));
    }

    /** Any app in the channel can read a mark and copy it. Where the sender is unknown the mark decides, lest we post twice. */
    private boolean isTheOne(JsonNode message) {
        if (!Marks.isOn(message, notification.id())) {
            return false;
        }
        boolean ours = !message.hasNonNull("bot_id")
                || workspace
                        .botId()
                        .map(message.path("bot_id").asText()::equals)
                        .orElse(true);
        sawCopy |= !ours;
        return ours;
    }
}
