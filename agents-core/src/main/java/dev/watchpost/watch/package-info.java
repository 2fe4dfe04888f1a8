/** The host's data, as watch queries see it. */
@NullMarked
package dev.watchpost.watch;

import org.jspecify.annotations.NullMarked;
