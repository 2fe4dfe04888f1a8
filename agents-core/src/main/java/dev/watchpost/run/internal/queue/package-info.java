/** The queue of runs: which may start, every change of status, and who hears of it. Not part of the API. */
@NullMarked
package dev.watchpost.run.internal.queue;

import org.jspecify.annotations.NullMarked;
