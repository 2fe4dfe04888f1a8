/** The {@code poll} trigger, which finds the rows of a view that have changed. Not part of the API. */
@NullMarked
package dev.watchpost.tools.internal.poll;

import org.jspecify.annotations.NullMarked;
