package dev.watchpost.mcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.internal.Json;
import dev.watchpost.internal.PassingFault;
import dev.watchpost.testkit.FakeToolContext;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolResult;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class McpOutageTest {
    private static ToolResult call(int port, Tool.Effect effect, Duration timeout) {
        McpSchema.Tool remote = Json.MAPPER.convertValue(
                Map.of("name", "search", "inputSchema", Map.of("type", "object")), McpSchema.Tool.class);
        try (McpSyncClient client = McpClient.sync(HttpClientStreamableHttpTransport.builder("http://127.0.0.1:" + port)
                        .build())
                .initializationTimeout(timeout)
                .build()) {
            return new McpTool("wiki", client, remote, effect)
                    .call(Json.object(), FakeToolContext.builder().build());
        }
    }

    private static ServerSocket silentServer() throws IOException {
        return new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
    }

    @Test
    void aRefusedConnectionIsAnOutageForAnyTool() throws IOException {
        ServerSocket stopped = silentServer();
        stopped.close();

        assertThatThrownBy(() -> call(stopped.getLocalPort(), Tool.Effect.IRREVERSIBLE, Duration.ofMinutes(1)))
                .isInstanceOf(PassingFault.class);
    }

    @Test
    void silenceIsAnOutageOnlyForACallThatIsSafeToRepeat() throws IOException {
        Duration brief = Duration.ofMillis(200);
        try (ServerSocket silent = silentServer()) {
            assertThatThrownBy(() -> call(silent.getLocalPort(), Tool.Effect.NONE, brief))
                    .isInstanceOf(PassingFault.class);
            assertThat(call(silent.getLocalPort(), Tool.Effect.IRREVERSIBLE, brief)
                            .content())
                    .contains("may have taken effect");
        }
    }
}
