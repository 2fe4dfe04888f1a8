/** Runs, their steps, and how to start, follow and stop them. */
@NullMarked
package dev.watchpost.run;

import org.jspecify.annotations.NullMarked;
