/** Stored definitions and their versions. Not part of the API. */
@NullMarked
package dev.watchpost.agent.internal;

import org.jspecify.annotations.NullMarked;
