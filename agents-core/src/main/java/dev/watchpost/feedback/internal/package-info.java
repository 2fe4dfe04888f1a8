/** Ratings, the cases that they freeze, and trials on those. */
@NullMarked
package dev.watchpost.feedback.internal;

import org.jspecify.annotations.NullMarked;
