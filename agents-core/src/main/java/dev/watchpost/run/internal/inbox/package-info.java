/** Takes the runs that events have queued in batches, and ends at once those that would find nothing new. Not part of the API. */
@NullMarked
package dev.watchpost.run.internal.inbox;

import org.jspecify.annotations.NullMarked;
