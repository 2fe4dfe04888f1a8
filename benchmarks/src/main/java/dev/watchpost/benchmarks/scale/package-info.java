/** What a long history, many waiting runs and no work at all cost. */
@NullMarked
package dev.watchpost.benchmarks.scale;

import org.jspecify.annotations.NullMarked;
