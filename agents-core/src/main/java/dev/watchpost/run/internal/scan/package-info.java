/** Watch queries: the rows that they find, the baseline, and the rows that were declined. Not part of the API. */
@NullMarked
package dev.watchpost.run.internal.scan;

import org.jspecify.annotations.NullMarked;
