package dev.watchpost.mcp;

import static java.util.Objects.requireNonNull;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.Problem;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolSet;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The tools of one MCP server, each named {@code <server>_<tool>}. An agent lists the server's name to get them all, or
 * single tools by their names. The list is read once, so a server cannot hand an agent a new tool or description
 * later. The host opens and closes the client. Immutable.
 *
 * <p>A name that models would refuse, for a dot or for being over 64 characters, gets underscores and a short hash. A
 * tool's own error result is passed on. Of a protocol error the model sees only the code, since its text is often an
 * exception's.
 */
public final class McpTools implements ToolSet {
    private final List<Tool> tools;

    private McpTools(List<Tool> tools) {
        this.tools = tools;
    }

    /**
     * Starts the tools of a server.
     *
     * @param server what agents call it: up to 32 letters, digits, {@code _} and {@code -}
     */
    public static Builder builder(String server, McpSyncClient client) {
        if (!server.matches("[A-Za-z0-9_-]{1,32}")) {
            throw new InvalidInputException("server", "must be 1 to 32 letters, digits, _ and -");
        }
        return new Builder(server, requireNonNull(client, "client"));
    }

    @Override
    public List<Tool> tools() {
        return tools;
    }

    /** Builds {@link McpTools}. Its methods take tools by the server's own names. Not thread-safe. */
    public static final class Builder {
        private final String server;
        private final McpSyncClient client;
        private final Set<String> only = new TreeSet<>();
        private final Set<String> readOnly = new TreeSet<>();
        private boolean trustHints;

        private Builder(String server, McpSyncClient client) {
            this.server = server;
            this.client = client;
        }

        /** Offers these tools and no others; by default, all. */
        public Builder only(String first, String... more) {
            only.add(first);
            only.addAll(List.of(more));
            return this;
        }

        /**
         * Says that these tools change nothing, so that they run in shadow and are repeated after a crash. By default
         * every tool counts as {@link Tool.Effect#IRREVERSIBLE}.
         */
        public Builder readOnly(String... tools) {
            readOnly.addAll(List.of(tools));
            return this;
        }

        /** Believes the server when it marks a tool as read-only or idempotent. */
        public Builder trustHints() {
            trustHints = true;
            return this;
        }

        /**
         * Connects if need be, and reads the server's tools.
         *
         * @throws InvalidInputException if a named tool does not exist
         * @throws WatchpostException if the server does not answer
         */
        public McpTools build() {
            Map<String, McpSchema.Tool> offered = offered();
            List<Problem> unknown = Stream.concat(only.stream(), readOnly.stream())
                    .distinct()
                    .filter(name -> !offered.containsKey(name))
                    .map(name ->
                            new Problem("MCP server " + server, "has no tool " + name + "; it has " + offered.keySet()))
                    .toList();
            if (!unknown.isEmpty()) {
                throw new InvalidInputException(unknown);
            }
            return new McpTools(offered.values().stream()
                    .filter(tool -> only.isEmpty() || only.contains(tool.name()))
                    .<Tool>map(tool -> new McpTool(server, client, tool, effect(tool)))
                    .toList());
        }

        /** Sorted by name, so that a prompt stays the same, and cached, whatever order the server uses. */
        private Map<String, McpSchema.Tool> offered() {
            Map<String, McpSchema.Tool> offered = new TreeMap<>();
            try {
                if (!client.isInitialized()) {
                    client.initialize();
                }
                client.listTools().tools().forEach(tool -> offered.put(tool.name(), tool));
            } catch (RuntimeException e) {
                // The SDK's messages can hold a URL or a command line, and so a secret.
                throw new WatchpostException(
                        "MCP server " + server + " did not list its tools: " + McpTool.describe(e));
            }
            return offered;
        }

        private Tool.Effect effect(McpSchema.Tool tool) {
            McpSchema.ToolAnnotations hints = trustHints ? tool.annotations() : null;
            if (readOnly.contains(tool.name()) || (hints != null && Boolean.TRUE.equals(hints.readOnlyHint()))) {
                return Tool.Effect.NONE;
            }
            return hints != null && Boolean.TRUE.equals(hints.idempotentHint())
                    ? Tool.Effect.IDEMPOTENT
                    : Tool.Effect.IRREVERSIBLE;
        }
    }
}
