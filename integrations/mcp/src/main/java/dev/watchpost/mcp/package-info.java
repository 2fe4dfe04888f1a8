/** The tools of an MCP server, for agents. */
@NullMarked
package dev.watchpost.mcp;

import org.jspecify.annotations.NullMarked;
