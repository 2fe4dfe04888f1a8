/** The runtime's one source of time and of waiting. Not part of the API. */
@NullMarked
package dev.watchpost.time.internal;

import org.jspecify.annotations.NullMarked;
