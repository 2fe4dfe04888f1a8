/** Watchpost measured beside its peers, through {@code benchmarks/run}. */
@NullMarked
package dev.watchpost.benchmarks;

import org.jspecify.annotations.NullMarked;
