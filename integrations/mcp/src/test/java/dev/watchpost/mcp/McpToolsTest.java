package dev.watchpost.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.testkit.FakeToolContext;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolResult;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class McpToolsTest {
    private static McpSyncClient client;

    @BeforeAll
    static void startServer() {
        ServerParameters java = ServerParameters.builder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString())
                .args(
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        WikiServer.class.getName())
                .build();
        client = McpClient.sync(new StdioClientTransport(java, McpJsonDefaults.getMapper()))
                .initializationTimeout(Duration.ofMinutes(1))
                .requestTimeout(Duration.ofMinutes(1))
                .build();
    }

    @AfterAll
    static void stopServer() {
        client.closeGracefully();
    }

    private static McpTools.Builder wiki() {
        return McpTools.builder("wiki", client);
    }

    private static ToolResult call(String tool, String arguments) {
        return FakeToolContext.builder()
                .tenant("acme")
                .build()
                .call(wiki().only(tool).build().tools().get(0), arguments);
    }

    @Test
    void toolsFormOneGroupWithNamesAndSchemasThatModelsAccept() {
        List<Tool> tools = wiki().build().tools();

        assertThat(tools).extracting(Tool::group).containsOnly("wiki");
        assertThat(tools)
                .extracting(Tool::name)
                .hasSize(4)
                .doesNotHaveDuplicates()
                .contains("wiki_page_count", "wiki_purge", "wiki_search")
                .allMatch(name -> name.matches("[A-Za-z0-9_-]{1,64}"));
        assertThat(tools).allMatch(tool -> tool.inputSchema().get("properties").isObject());
        assertThat(tools.get(3).inputSchema().at("/required/0").asText()).isEqualTo("query");
    }

    @Test
    void aServersHintsCountOnlyWhenTrusted() {
        assertThat(wiki().build().tools()).extracting(Tool::effect).containsOnly(Tool.Effect.IRREVERSIBLE);
        assertThat(wiki().trustHints()
                        .readOnly("page_count")
                        .only("page_count", "purge", "search")
                        .build()
                        .tools())
                .extracting(Tool::effect)
                .containsExactly(Tool.Effect.NONE, Tool.Effect.IRREVERSIBLE, Tool.Effect.NONE);
    }

    @Test
    void resultsBecomeText() {
        assertThat(call("search", "{\"query\":\"wires\"}"))
                .isEqualTo(ToolResult.of("wires for acme\n[image content left out: only text can be shown]"));
        assertThat(call("page.count", "{}")).isEqualTo(ToolResult.of("{\"pages\":3}"));
        assertThat(call("page_count", "{}")).isEqualTo(ToolResult.error("The wiki is locked."));
    }

    @Test
    void aServersExceptionTextDoesNotReachTheModel() {
        ToolResult result = call("purge", "{}");

        assertThat(result.error()).isTrue();
        assertThat(result.content()).contains("-32603", "may have taken effect").doesNotContain("made-up-secret");
    }

    @Test
    void aMisspeltToolIsNamedWithThoseThatExist() {
        assertThatThrownBy(() -> wiki().only("serach").build())
                .hasMessageContaining("no tool serach")
                .hasMessageContaining("search]");
    }
}
