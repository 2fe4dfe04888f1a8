/** Tries agents on a past period, with no side effects, and reports what they would have sent. */
@NullMarked
package dev.watchpost.backtest;

import org.jspecify.annotations.NullMarked;
