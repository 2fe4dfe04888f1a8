/** Simulated time, for tests, replays and backtests. */
@NullMarked
package dev.watchpost.time;

import org.jspecify.annotations.NullMarked;
