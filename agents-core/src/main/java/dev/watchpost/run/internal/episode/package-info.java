/** What a run's watch queries mean for episodes, and the runs that look at a subject again. */
@NullMarked
package dev.watchpost.run.internal.episode;

import org.jspecify.annotations.NullMarked;
