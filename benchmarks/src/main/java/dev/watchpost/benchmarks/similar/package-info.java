/** How often similar tickets finds a report's known duplicate, and how long ranking takes. */
@NullMarked
package dev.watchpost.benchmarks.similar;

import org.jspecify.annotations.NullMarked;
