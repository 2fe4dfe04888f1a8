/** From a published event to a queued run. Not part of the API. */
@NullMarked
package dev.watchpost.dispatch.event;

import org.jspecify.annotations.NullMarked;
