package dev.watchpost.mcp;

import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.util.Map;

/** A made-up wiki, served by the official SDK over standard input and output. */
final class WikiServer {
    private WikiServer() {}

    public static void main(String[] args) {
        McpServer.sync(new StdioServerTransportProvider(McpJsonDefaults.getMapper()))
                .serverInfo("wiki", "1")
                .toolCall(
                        McpSchema.Tool.builder("search", McpJsonDefaults.getMapper(), """
                                {"type":"object","required":["query"],"properties":{"query":{"type":"string"}}}""")
                                .description("Finds pages.")
                                .annotations(McpSchema.ToolAnnotations.builder()
                                        .readOnlyHint(true)
                                        .build())
                                .build(),
                        (exchange, call) -> CallToolResult.builder()
                                .addTextContent(call.arguments().get("query") + " for "
                                        + call.meta().get("dev.watchpost/tenant"))
                                .addContent(McpSchema.ImageContent.builder("AAAA", "image/png")
                                        .build())
                                .build())
                .toolCall(
                        tool("page.count"),
                        (exchange, call) -> CallToolResult.builder()
                                .structuredContent(Map.of("pages", 3))
                                .build())
                .toolCall(
                        tool("page_count"),
                        (exchange, call) -> CallToolResult.builder()
                                .addTextContent("The wiki is locked.")
                                .isError(true)
                                .build())
                .toolCall(tool("purge"), (exchange, call) -> {
                    throw new IllegalStateException("password=made-up-secret");
                })
                .build();
    }

    private static McpSchema.Tool tool(String name) {
        return McpSchema.Tool.builder(name, Map.of("type", "object")).build();
    }
}
