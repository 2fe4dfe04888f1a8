/** Finds tickets about the same issue. Start at {@link dev.watchpost.similar.SimilarTickets}. */
@NullMarked
package dev.watchpost.similar;

import org.jspecify.annotations.NullMarked;
