/** How the runtime reads the rows of watch queries. */
@NullMarked
package dev.watchpost.watch.internal;

import org.jspecify.annotations.NullMarked;
