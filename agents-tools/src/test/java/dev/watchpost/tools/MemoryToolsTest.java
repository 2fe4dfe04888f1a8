package dev.watchpost.tools;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.memory.AgentMemory;
import dev.watchpost.testkit.FakeToolContext;
import dev.watchpost.tool.Tool;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class MemoryToolsTest {
    private static final String NOTE = "/memories/notes/query.md";
    private static final Map<String, Tool> TOOLS =
            MemoryTools.create().tools().stream().collect(Collectors.toMap(Tool::name, tool -> tool));

    private final FakeToolContext context = FakeToolContext.builder().build();

    @Test
    void anEntryIsCreatedChangedListedAndDeleted() {
        call("create", Map.of("path", NOTE, "content", "old"));
        call("update", Map.of("path", NOTE, "content", "one"));
        String append = Json.write(Map.of("path", NOTE, "content", "two", "mode", "append"));
        context.call(TOOLS.get("memory_update"), append);
        context.repeat(TOOLS.get("memory_update"), append);

        assertThat(call("view", Map.of("path", NOTE)).get("content").asText()).isEqualTo("one\ntwo");
        assertThat(call("view", Map.of("path", "/memories")).get("entries"))
                .hasToString("[{\"path\":\"" + NOTE + "\",\"bytes\":7}]");
        assertThat(call("view", Map.of("path", "/memories/core/")).get("entries"))
                .isEmpty();
        assertThat(call("delete", Map.of("path", NOTE)).get("ok").asBoolean()).isTrue();
        assertThat(context.call(TOOLS.get("memory_view"), Json.write(Map.of("path", NOTE)))
                        .error())
                .isTrue();
    }

    @Test
    void namesWhatWasEvictedAndWhatCouldBe() {
        for (int i = 0; i < AgentMemory.MAX_ENTRIES; i++) {
            call(
                    "create",
                    Map.of(
                            "path",
                            (i < 4 ? AgentMemory.CORE : AgentMemory.NOTES) + i + ".md",
                            "content",
                            "x".repeat(2_000)));
        }

        assertThat(call("create", Map.of("path", NOTE, "content", "x"))
                        .at("/evicted/path")
                        .asText())
                .isEqualTo("/memories/notes/4.md");
        assertThat(call("create", Map.of("path", "/memories/core/more.md", "content", "x"))
                        .at("/suggested_eviction/path")
                        .asText())
                .isEqualTo("/memories/core/0.md");
    }

    @Test
    void searchRanksByWordsInAnyCaseAndTakesThemLiterally() {
        call("create", Map.of("path", "/memories/notes/a.md", "content", "Stale things"));
        call("create", Map.of("path", NOTE, "content", "Heading\ncount(*) of stale ΣΟΦΌΣ tickets"));

        JsonNode matches =
                call("search", Map.of("query", "STALE count(* σοφός")).get("matches");

        assertThat(matches)
                .extracting(match -> match.get("excerpt").asText())
                .containsExactly("count(*) of stale ΣΟΦΌΣ tickets", "Stale things");
        assertThat(call("search", Map.of("query", ".*")).get("matches")).isEmpty();
    }

    @Test
    void theGroupIsMemoryAndOnlyWritesHaveAnEffect() {
        assertThat(TOOLS.values()).extracting(Tool::group).containsOnly("memory");
        assertThat(TOOLS.values())
                .filteredOn(tool -> tool.effect() == Tool.Effect.NONE)
                .extracting(Tool::name)
                .containsOnly("memory_view", "memory_search");
        assertThat(TOOLS.get("memory_update").inputSchema().at("/properties/mode/enum"))
                .hasToString("[\"overwrite\",\"append\"]");
    }

    private JsonNode call(String tool, Map<String, String> arguments) {
        return Json.parse(
                context.call(TOOLS.get("memory_" + tool), Json.write(arguments)).content());
    }
}
