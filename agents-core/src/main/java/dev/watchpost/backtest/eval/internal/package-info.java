/** How cases are cut and run again, and the checks behind the scorers. */
@NullMarked
package dev.watchpost.backtest.eval.internal;

import org.jspecify.annotations.NullMarked;
