/** One conversation through three tool loops, with a model that answers at once. */
@NullMarked
package dev.watchpost.benchmarks.loop;

import org.jspecify.annotations.NullMarked;
