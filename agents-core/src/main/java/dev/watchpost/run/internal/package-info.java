/** The queue, the checkpoints and the tool loop. Not part of the API. */
@NullMarked
package dev.watchpost.run.internal;

import org.jspecify.annotations.NullMarked;
