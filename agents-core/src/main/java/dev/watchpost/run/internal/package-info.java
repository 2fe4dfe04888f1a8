/** Runs, as the front door reaches them. Not part of the API. */
@NullMarked
package dev.watchpost.run.internal;

import org.jspecify.annotations.NullMarked;
