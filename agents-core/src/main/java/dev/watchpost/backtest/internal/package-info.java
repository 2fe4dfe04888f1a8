/** Scratch runtimes, the replay of a period, and the forms of a report. */
@NullMarked
package dev.watchpost.backtest.internal;

import org.jspecify.annotations.NullMarked;
