/** From a cron slot to a queued run. Not part of the API. */
@NullMarked
package dev.watchpost.dispatch.schedule;

import org.jspecify.annotations.NullMarked;
