/** The tools of an MCP server, for agents. */
module dev.watchpost.mcp {
    requires java.net.http;
    requires transitive dev.watchpost.core;
    requires transitive io.modelcontextprotocol.sdk.mcp.core;

    exports dev.watchpost.mcp;
}
