package dev.watchpost.slack;

import java.util.List;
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
        try {
            return listed(workspace, channel, Map.of("types", type));
        } catch (SlackFailure failure) {
            if (!failure.hasCode("missing_argument")) {
                throw failure;
            }
        }
        // The token of an app that is installed for a whole organization lists one workspace at a time.
        List<String> ids = workspace.teams().stream()
                .flatMap(team -> listed(workspace, channel, Map.of("types", type, "team_id", team)).stream())
                .distinct()
                .toList();
        if (ids.size() > 1) {
            throw SlackFailure.permanent("several workspaces have a #" + channel.name() + "; give the channel's id");
        }
        return ids.stream().findFirst();
    }

    private static Optional<String> listed(Workspace workspace, Destination.Named channel, Map<String, String> among) {
        return workspace
                .findFirst(
                        "conversations.list",
                        among,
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
