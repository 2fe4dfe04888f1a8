/** Where a runtime keeps its state, as far as a host needs to know. */
@NullMarked
package dev.watchpost.store;

import org.jspecify.annotations.NullMarked;
