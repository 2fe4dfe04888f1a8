/** Agents, their definitions, and the files that definitions are written in. */
@NullMarked
package dev.watchpost.agent;

import org.jspecify.annotations.NullMarked;
