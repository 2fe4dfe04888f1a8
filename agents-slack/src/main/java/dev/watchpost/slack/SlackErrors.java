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

    private static final Set<String> PASSING = Set.of(
            "ratelimited",
            "rate_limited",
            "request_timeout",
            "team_added_to_org",
            "org_login_required",
            "external_channel_migrating");

    private static final Set<String> PERMANENT = Set.of(
            // The token.
            "access_denied",
            "accesslimited",
            "account_inactive",
            "app_access_restricted",
            "enterprise_is_restricted",
            "invalid_auth",
            "is_bot",
            "missing_scope",
            "no_permission",
            "not_allowed_token_type",
            "not_authed",
            "team_access_not_granted",
            "token_expired",
            "token_revoked",
            "two_factor_setup_required",
            // The target.
            "cannot_dm_bot",
            "cannot_reply_to_message",
            "cant_update_message",
            "channel_is_limited_access",
            "channel_not_found",
            "edit_window_closed",
            "ekm_access_denied",
            "invalid_user_combination",
            "is_archived",
            "is_inactive",
            "message_limit_exceeded",
            "message_not_found",
            "messages_tab_disabled",
            "method_not_supported_for_channel_type",
            "not_in_channel",
            "posting_to_channel_denied",
            "team_not_found",
            "thread_not_found",
            "user_disabled",
            "user_not_found",
            "user_not_visible",
            // The content.
            "block_mismatch",
            "invalid_arguments",
            "invalid_blocks",
            "invalid_blocks_format",
            "invalid_metadata_format",
            "invalid_metadata_schema",
            "metadata_must_be_sent_from_app",
            "metadata_too_large",
            "msg_blocks_too_long",
            "msg_too_long",
            "no_text",
            // The request.
            "deprecated_endpoint",
            "invalid_arg_name",
            "invalid_array_arg",
            "invalid_charset",
            "invalid_form_data",
            "invalid_post_type",
            "method_deprecated",
            "missing_argument",
            "missing_post_type");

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
        if (PERMANENT.contains(code) || code.startsWith("restricted_action") || code.endsWith("_sharing_blocked")) {
            return Kind.PERMANENT;
        }
        return PASSING.contains(code) ? Kind.PASSING : Kind.IN_DOUBT;
    }

    private static String advice(String code, JsonNode reply) {
        return switch (code) {
            case "channel_not_found" -> "; check the name, and invite the app if the channel is private";
            case "not_in_channel" -> "; invite the app to the channel";
            case "team_not_found" -> "; a token for a whole organization needs the channel's id, not its name";
            case "accesslimited" -> "; allow this host's address in the app's settings";
            case "message_limit_exceeded" -> "; the workspace is past its plan's limit on messages";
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
