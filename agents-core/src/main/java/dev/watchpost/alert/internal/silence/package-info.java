/** Alerts that an operator has muted. Not part of the API. */
@NullMarked
package dev.watchpost.alert.internal.silence;

import org.jspecify.annotations.NullMarked;
