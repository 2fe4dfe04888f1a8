/** Work that a run left undone: when it is tried again, when it is parked, and the breakers that keep an outage cheap. Not part of the API. */
@NullMarked
package dev.watchpost.run.internal.owed;

import org.jspecify.annotations.NullMarked;
