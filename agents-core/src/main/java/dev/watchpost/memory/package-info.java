/** What an agent remembers between runs: the rules in {@link dev.watchpost.memory.AgentMemory}, above a store. */
@NullMarked
package dev.watchpost.memory;

import org.jspecify.annotations.NullMarked;
