package dev.watchpost.slack;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The Web API, as one token sees it. Every method throws {@link SlackFailure}. */
final class Workspace {
    private static final Pattern TOKEN = Pattern.compile("\\p{Graph}+");
    private static final String PAGE_SIZE = "999";
    private static final int MAX_PAGES = 500;

    private final SlackApi api;
    private final String token;

    Workspace(SlackApi api, String token) {
        this.api = api;
        this.token = token.strip();
    }

    static boolean isToken(String text) {
        return TOKEN.matcher(text.strip()).matches();
    }

    /** Tells workspaces apart without keeping their tokens. */
    String key() {
        return Text.sha256(token);
    }

    JsonNode call(String method, Map<String, String> arguments) {
        return api.call(token, method, arguments);
    }

    /** The token's bot. Empty for a user's token, and behind a gateway that does not pass the question on. */
    Optional<String> botId() {
        try {
            return Optional.ofNullable(
                    call("auth.test", Map.of()).path("bot_id").textValue());
        } catch (SlackFailure failure) {
            if (failure.isPermanent() || failure.hasCode("unknown_method")) {
                return Optional.empty();
            }
            throw failure;
        }
    }

    /** The ids of the workspaces that an organization's token reaches. */
    List<String> teams() {
        List<String> teams = new ArrayList<>();
        findFirst("auth.teams.list", Map.of(), "teams", team -> {
            teams.add(team.path("id").asText());
            return false;
        });
        return teams;
    }

    /** The first wanted element of a paged list. Empty only if the list was read to its end. */
    Optional<JsonNode> findFirst(
            String method, Map<String, String> arguments, String list, Predicate<JsonNode> wanted) {
        Map<String, String> next = new LinkedHashMap<>(arguments);
        next.put("limit", PAGE_SIZE);
        for (int pages = 0; pages < MAX_PAGES; pages++) {
            JsonNode page = call(method, next);
            for (JsonNode element : page.path(list)) {
                if (wanted.test(element)) {
                    return Optional.of(element);
                }
            }
            String cursor = page.path("response_metadata").path("next_cursor").asText("");
            if (!page.path(list).isArray()
                    || (cursor.isEmpty() && page.path("has_more").asBoolean())) {
                throw SlackFailure.inDoubt(method + ": Slack's list was incomplete");
            }
            if (cursor.isEmpty()) {
                return Optional.empty();
            }
            next.put("cursor", cursor);
        }
        throw SlackFailure.permanent(method + ": gave up after " + MAX_PAGES + " pages");
    }
}
