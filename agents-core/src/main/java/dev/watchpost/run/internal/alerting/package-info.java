/** A run's alerts, and the namespace of its tags. Not part of the API. */
@NullMarked
package dev.watchpost.run.internal.alerting;

import org.jspecify.annotations.NullMarked;
