/** Counts the work that waits. Not part of the API. */
@NullMarked
package dev.watchpost.dispatch.health;

import org.jspecify.annotations.NullMarked;
