/** Text, JSON, names and faults, as all of Watchpost's modules use them. Not part of the API. */
@NullMarked
package dev.watchpost.internal;

import org.jspecify.annotations.NullMarked;
