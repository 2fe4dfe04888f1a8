/** The queries and rows behind {@code Operations}. */
@NullMarked
package dev.watchpost.operations.internal;

import org.jspecify.annotations.NullMarked;
