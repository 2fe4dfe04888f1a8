package dev.watchpost.slack;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Finds the conversation behind a destination: Slack posts to a name or a person, but shows history only by id. */
final class Channels {
    private static final int MAX_REMEMBERED = 10_000;

    private record Key(String workspace, Destination destination) {}

    private final Map<Key, String> ids = new ConcurrentHashMap<>();

    /** What to give Slack as {@code channel}. */
    String address(Workspace workspace, Destination destination) {
        if (destination instanceof Destination.Named channel) {
            return "#" + channel.name();
        }
        if (destination instanceof Destination.Person person) {
            return remembered(workspace, person).orElseGet(() -> open(workspace, person));
        }
        return ((Destination.Id) destination).id();
    }

    void remember(Workspace workspace, Destination destination, String id) {
        if (ids.size() >= MAX_REMEMBERED) {
            ids.clear();
        }
        ids.put(new Key(workspace.key(), destination), id);
    }

    /** Where the last message to this destination went, if this process saw the reply. */
    Optional<String> remembered(Workspace workspace, Destination destination) {
        return Optional.ofNullable(ids.get(new Key(workspace.key(), destination)));
    }

    /** The channel that has this name now. Each type is asked for by itself, since each needs its own scope. */
    static Optional<String> listed(Workspace workspace, Destination.Named channel) {
        return listed(workspace, channel, "public_channel").or(() -> listed(workspace, channel, "private_channel"));
    }

    private static Optional<String> listed(Workspace workspace, Destination.Named channel, String type) {
        return workspace
                .findFirst(
                        "conversations.list",
                        Map.of("types", type),
                        "channels",
                        listed -> listed.path("name").asText().equals(channel.name()))
                .map(listed -> listed.path("id").asText());
    }

    private String open(Workspace workspace, Destination.Person person) {
        try {
            String id = workspace
                    .call("conversations.open", Map.of("users", person.id()))
                    .at("/channel/id")
                    .asText();
            if (id.isEmpty()) {
                throw SlackFailure.passing("conversations.open: Slack's reply named no conversation");
            }
            remember(workspace, person, id);
            return id;
        } catch (SlackFailure failure) {
            throw failure.beforePosting();
        }
    }
}
