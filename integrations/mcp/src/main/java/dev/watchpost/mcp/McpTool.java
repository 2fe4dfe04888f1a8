package dev.watchpost.mcp;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.PassingFault;
import dev.watchpost.internal.Text;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolContext;
import dev.watchpost.tool.ToolResult;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.McpHttpClientTransportAuthorizationException;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpTransportException;
import io.modelcontextprotocol.spec.McpTransportSessionNotFoundException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpConnectTimeoutException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One tool of an MCP server. */
final class McpTool implements Tool {
    private static final int MAX_NAME = 64;
    private static final int HASH_LENGTH = 8;
    private static final int MAX_CAUSES = 10;

    private final String server;
    private final McpSyncClient client;
    private final String remoteName;
    private final String name;
    private final String description;
    private final ObjectNode schema;
    private final Effect effect;

    McpTool(String server, McpSyncClient client, McpSchema.Tool tool, Effect effect) {
        this.server = server;
        this.client = client;
        this.remoteName = tool.name();
        this.name = acceptable(server + "_" + tool.name());
        this.description = requireNonNullElse(tool.description(), requireNonNullElse(tool.title(), tool.name()));
        this.schema = Json.tree(tool.inputSchema()) instanceof ObjectNode given ? given : Json.object();
        this.effect = effect;
        schema.put("type", "object").withObjectProperty("properties"); // Some providers insist on both.
    }

    /** MCP allows dots and longer names than models do. The hash keeps two names from becoming one. */
    private static String acceptable(String name) {
        String plain = name.replaceAll("[^A-Za-z0-9_-]", "_");
        if (plain.equals(name) && name.length() <= MAX_NAME) {
            return name;
        }
        return plain.substring(0, Math.min(plain.length(), MAX_NAME - HASH_LENGTH - 1)) + "_"
                + Text.sha256(name).substring(0, HASH_LENGTH);
    }

    @Override
    public ToolResult call(JsonNode input, ToolContext context) {
        Map<String, Object> arguments = Json.MAPPER.convertValue(input, new TypeReference<Map<String, Object>>() {});
        Map<String, Object> meta = Map.of(
                "dev.watchpost/tenant", context.tenant(), "dev.watchpost/idempotencyKey", context.idempotencyKey());
        try {
            McpSchema.CallToolResult result =
                    client.callTool(new McpSchema.CallToolRequest(remoteName, arguments, meta));
            return ToolResult.of(text(result)).withError(Boolean.TRUE.equals(result.isError()));
        } catch (RuntimeException e) {
            if (isWorthRepeating(e)) {
                throw PassingFault.unavailable("MCP server " + server + " failed: " + describe(e) + ".", null);
            }
            String doubt = effect == Effect.IRREVERSIBLE ? " The call may have taken effect; do not repeat it." : "";
            return ToolResult.error("MCP server " + server + " failed: " + describe(e) + "." + doubt);
        }
    }

    /** The server is away, and the call either never reached it or is safe to repeat. */
    private boolean isWorthRepeating(RuntimeException failure) {
        Throwable root = McpError.findRootCause(failure);
        boolean neverSent = Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .anyMatch(cause -> cause instanceof ConnectException || cause instanceof HttpConnectTimeoutException);
        boolean away = root instanceof IOException
                || root instanceof TimeoutException
                || root instanceof McpTransportSessionNotFoundException
                || (root instanceof McpTransportException
                        && !(root instanceof McpHttpClientTransportAuthorizationException));
        return neverSent || (away && effect != Effect.IRREVERSIBLE);
    }

    /** The failure without its text, which for a server is often that of an exception. */
    static String describe(RuntimeException failure) {
        return failure instanceof McpError error && error.getJsonRpcError() != null
                ? "JSON-RPC error " + error.getJsonRpcError().code()
                : McpError.findRootCause(failure).getClass().getSimpleName();
    }

    private static String text(McpSchema.CallToolResult result) {
        // Servers should repeat structured content as text, and not all do.
        boolean hasText = result.content().stream().anyMatch(McpSchema.TextContent.class::isInstance);
        Stream<String> structured = hasText
                ? Stream.empty()
                : Stream.ofNullable(result.structuredContent()).map(Json::write);
        return Stream.concat(structured, result.content().stream().map(McpTool::text))
                .collect(Collectors.joining("\n"));
    }

    private static String text(McpSchema.Content content) {
        if (content instanceof McpSchema.TextContent text) {
            return text.text();
        }
        if (content instanceof McpSchema.EmbeddedResource embedded
                && embedded.resource() instanceof McpSchema.TextResourceContents resource) {
            return resource.text();
        }
        return content instanceof McpSchema.ResourceLink link
                ? link.name() + ": " + link.uri()
                : "[" + content.type() + " content left out: only text can be shown]";
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String description() {
        return description;
    }

    @Override
    public JsonNode inputSchema() {
        return schema;
    }

    @Override
    public Effect effect() {
        return effect;
    }

    @Override
    public String group() {
        return server;
    }
}
