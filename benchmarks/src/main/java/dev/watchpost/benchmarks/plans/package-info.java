/** Whether the statements that the runtime and the console really send stay cheap when the tables are large. */
@NullMarked
package dev.watchpost.benchmarks.plans;

import org.jspecify.annotations.NullMarked;
