/** The tools that ship with Watchpost. Each is handed to the runtime's builder, and listed by the agents that use it. */
@NullMarked
package dev.watchpost.tools;

import org.jspecify.annotations.NullMarked;
