/** What a run's model calls cost. Not part of the API. */
@NullMarked
package dev.watchpost.run.internal.metering;

import org.jspecify.annotations.NullMarked;
