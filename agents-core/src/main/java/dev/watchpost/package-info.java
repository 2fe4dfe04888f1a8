/** The front door: {@link dev.watchpost.AgentRuntime} and its builder. */
@NullMarked
package dev.watchpost;

import org.jspecify.annotations.NullMarked;
