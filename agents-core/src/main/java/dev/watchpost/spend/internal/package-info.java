/** Reservations and the books. Not part of the API. */
@NullMarked
package dev.watchpost.spend.internal;

import org.jspecify.annotations.NullMarked;
