package dev.watchpost.slack;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.slack.SlackFailure.Kind;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sorts Slack's errors. One that is not listed here leaves the call in doubt, which can never post twice. */
final class SlackErrors {
    private static final Pattern SECONDS = Pattern.compile("[0-9]{1,6}");
    private static final Pattern WORDS = Pattern.compile("[\\w:.,]{1,200}");

    private static final Set<String> PASSING =
            Set.of("ratelimited", "rate_limited", "request_timeout", "team_added_to_org", "org_login_required");

    private static final Set<String> PERMANENT = Set.of(
            // The token.
            "account_inactive",
            "invalid_auth",
            "missing_scope",
            "no_permission",
            "not_allowed_token_type",
            "not_authed",
            "team_access_not_granted",
            "token_expired",
            "token_revoked",
            // The target.
            "cannot_dm_bot",
            "cannot_reply_to_message",
            "cant_update_message",
            "channel_not_found",
            "edit_window_closed",
            "ekm_access_denied",
            "is_archived",
            "message_not_found",
            "messages_tab_disabled",
            "not_in_channel",
            "thread_not_found",
            "user_disabled",
            "user_not_found",
            "user_not_visible",
            // The content.
            "invalid_arguments",
            "invalid_blocks",
            "invalid_blocks_format",
            "invalid_metadata_format",
            "metadata_too_large",
            "msg_blocks_too_long",
            "msg_too_long",
            "no_text");

    private SlackErrors() {}

    static SlackFailure ofStatus(String method, int status, @Nullable String retryAfter) {
        Kind kind = status == 429 || status == 408
                ? Kind.PASSING
                : status >= 400 && status < 500 ? Kind.PERMANENT : Kind.IN_DOUBT;
        return new SlackFailure(kind, "", method + ": Slack answered HTTP " + status, waitOf(retryAfter));
    }

    static SlackFailure ofReply(String method, JsonNode reply, @Nullable String channel, @Nullable String retryAfter) {
        String code = word(reply.path("error")).orElse("neither ok nor an error code");
        String reason =
                method + ": Slack answered " + code + (channel == null ? "" : " for " + channel) + advice(code, reply);
        return new SlackFailure(kindOf(code), code, reason, waitOf(retryAfter));
    }

    private static Kind kindOf(String code) {
        if (PERMANENT.contains(code) || code.startsWith("restricted_action")) {
            return Kind.PERMANENT;
        }
        return PASSING.contains(code) ? Kind.PASSING : Kind.IN_DOUBT;
    }

    private static String advice(String code, JsonNode reply) {
        return switch (code) {
            case "channel_not_found" -> "; check the name, and invite the app if the channel is private";
            case "not_in_channel" -> "; invite the app to the channel";
            case "missing_scope" ->
                word(reply.path("needed"))
                        .map(scope -> "; the app needs " + scope)
                        .orElse("");
            default -> "";
        };
    }

    /** Only what looks like a code is quoted: a proxy's error text could repeat our headers. */
    private static Optional<String> word(JsonNode node) {
        return Optional.ofNullable(node.textValue()).filter(WORDS.asMatchPredicate());
    }

    private static Duration waitOf(@Nullable String retryAfter) {
        return retryAfter != null && SECONDS.matcher(retryAfter).matches()
                ? Duration.ofSeconds(Math.max(1, Long.parseLong(retryAfter)))
                : SlackFailure.DEFAULT_WAIT;
    }
}
