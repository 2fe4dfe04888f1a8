package dev.watchpost.slack;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

class AppManifestTest {
    /** From each method's page in Slack's reference, for public channels, private ones and direct messages. */
    private static final Map<String, List<String>> BOT_SCOPES = Map.of(
            "apps.connections.open",
            List.of(),
            "auth.test",
            List.of(),
            "auth.teams.list",
            List.of(),
            "chat.postMessage",
            List.of("chat:write"),
            "chat.update",
            List.of("chat:write"),
            "conversations.open",
            List.of("im:write"),
            "conversations.info",
            List.of("channels:read", "groups:read"),
            "conversations.list",
            List.of("channels:read", "groups:read"),
            "conversations.history",
            List.of("channels:history", "groups:history", "im:history"),
            "conversations.replies",
            List.of("channels:history", "groups:history", "im:history"));

    @Test
    void itAsksForTheScopesOfTheMethodsThatAreCalledAndNoOthers() throws IOException {
        Pattern method =
                Pattern.compile("\"((?:apps|auth|chat|conversations|files|pins|reactions|users|views)\\.[a-zA-Z.]+)\"");
        Set<String> called = new TreeSet<>();
        try (Stream<Path> sources = Files.walk(Path.of("src/main/java/dev/watchpost/slack"))) {
            for (Path source : sources.filter(Files::isRegularFile).toList()) {
                method.matcher(Files.readString(source)).results().forEach(found -> called.add(found.group(1)));
            }
        }
        JsonNode manifest =
                new ObjectMapper().valueToTree(new Yaml().load(Files.readString(Path.of("app-manifest.yaml"))));

        assertThat(called).hasSameElementsAs(BOT_SCOPES.keySet());
        assertThat(manifest.at("/oauth_config/scopes/bot").valueStream().map(JsonNode::asText))
                .hasSameElementsAs(
                        BOT_SCOPES.values().stream().flatMap(List::stream).toList());
        assertThat(manifest.at("/settings/socket_mode_enabled").asBoolean()).isTrue();
        assertThat(manifest.at("/settings/interactivity/is_enabled").asBoolean())
                .isTrue();
    }
}
