/** Puts the other parts together for one agent's run. Not part of the API. */
@NullMarked
package dev.watchpost.run.internal.agent;

import org.jspecify.annotations.NullMarked;
