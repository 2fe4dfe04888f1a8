package dev.watchpost.slack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.watchpost.doctor.Checkup;
import dev.watchpost.internal.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Checks a token and the channels that it is to post to, with calls that show nothing to anybody. */
final class SlackCheck {
    private static final String REINSTALL = " under OAuth & Permissions, and reinstall the app";
    private static final String LOOK_UPS = ", or an operator must settle each send whose reply is lost";

    private final Workspace workspace;
    private final Checkup checkup;
    private List<String> scopes = List.of();

    SlackCheck(Workspace workspace, Checkup checkup) {
        this.workspace = workspace;
        this.checkup = checkup;
    }

    void run() {
        try {
            checkToken(workspace.call("auth.test", Map.of()));
        } catch (SlackFailure failure) {
            checkup.fail(
                    String.valueOf(failure.getMessage()),
                    failure.isPermanent()
                            ? "use the app's current Bot User OAuth Token, which starts with xoxb-"
                            : "check the base URL and the way to Slack, and try again");
            return;
        }
        for (String channel : checkup.channels()) {
            try {
                Destination.at(channel, destination -> {
                    checkChannel(channel, destination);
                    return destination;
                });
            } catch (SlackFailure failure) {
                note(channel, failure);
            }
        }
    }

    private void checkToken(JsonNode identity) {
        checkup.ok("Slack accepts the token"
                + (identity.hasNonNull("team")
                        ? ", for " + identity.path("team").asText()
                        : ""));
        if (!identity.hasNonNull("bot_id")) {
            checkup.warn("the token is a person's, so alerts go out in their name", "use the app's bot token");
        }
        scopes = Json.strings(identity.path(SlackApi.SCOPES));
        if (scopes.isEmpty()) {
            checkup.warn(
                    "the reply does not tell the token's scopes", "ask for a test message, to see that it may post");
        } else if (scopes.contains("chat:write")) {
            checkup.ok("the token has the scopes " + String.join(", ", scopes));
        } else {
            checkup.fail("the token lacks the scope chat:write", "add it" + REINSTALL);
        }
    }

    private void checkChannel(String channel, Destination destination) {
        Optional<String> id;
        if (destination instanceof Destination.Named named) {
            id = Channels.listed(workspace, named);
        } else if (destination instanceof Destination.Person
                && !Destination.mayBeName(channel)
                && !scopes.isEmpty()
                && !scopes.contains("im:write")) {
            checkup.fail(channel + " is a person, and the token lacks the scope im:write", "add it" + REINSTALL);
            return;
        } else {
            id = Optional.of(new Channels().address(workspace, destination));
        }
        if (id.isEmpty()) {
            checkup.fail(
                    "the app sees no channel named " + channel,
                    "correct the name, or invite the app if the channel is private");
            return;
        }
        JsonNode info = info(id.get());
        if (info.path("is_archived").asBoolean()) {
            checkup.fail(channel + " is archived", "unarchive it, or name another channel");
        } else if (!info.path("is_member").asBoolean(true)
                && !info.path("is_im").asBoolean()) {
            noteNotInvited(channel);
        } else {
            workspace.call("conversations.history", Map.of("channel", id.get(), "limit", "1"));
            checkup.ok("the app is in " + channel + ", and can look messages up there");
        }
    }

    /** This needs a scope that posting does not, so its failure is left for the history to show. */
    private JsonNode info(String id) {
        try {
            return workspace.call("conversations.info", Map.of("channel", id)).path("channel");
        } catch (SlackFailure failure) {
            return MissingNode.getInstance();
        }
    }

    private void note(String channel, SlackFailure failure) {
        String finding = channel + ": " + failure.getMessage();
        if (failure.hasCode("not_in_channel")) {
            noteNotInvited(channel);
        } else if (failure.hasCode("missing_scope")) {
            checkup.warn(finding + ", so the channel was not checked", "add the scope" + REINSTALL + LOOK_UPS);
        } else if (failure.isPermanent()) {
            checkup.fail(finding, "correct the destination in the agent's file, or let the app into it");
        } else {
            checkup.warn(finding + ", so the channel was not checked", "try again later");
        }
    }

    private void noteNotInvited(String channel) {
        if (scopes.contains("chat:write.public")) {
            checkup.warn("the app may post in " + channel + ", but is not in it", "invite it with /invite" + LOOK_UPS);
        } else {
            checkup.fail("the app is not in " + channel, "invite it with /invite");
        }
    }
}
