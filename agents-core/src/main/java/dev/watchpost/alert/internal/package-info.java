/** Alerts, as the front door reaches them. Not part of the API. */
@NullMarked
package dev.watchpost.alert.internal;

import org.jspecify.annotations.NullMarked;
