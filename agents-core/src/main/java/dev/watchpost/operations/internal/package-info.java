/** The queries and rows behind {@code Operations}, and what only the console asks. Not part of the API. */
@NullMarked
package dev.watchpost.operations.internal;

import org.jspecify.annotations.NullMarked;
