/** Scores agents on cases that were frozen from real runs, and checks the scores against a baseline. */
@NullMarked
package dev.watchpost.backtest.eval;

import org.jspecify.annotations.NullMarked;
