/** Messages that are to be posted, and each change to one. Not part of the API. */
@NullMarked
package dev.watchpost.alert.internal.outbox;

import org.jspecify.annotations.NullMarked;
