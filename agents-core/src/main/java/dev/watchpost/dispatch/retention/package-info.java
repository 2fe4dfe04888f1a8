/** Removes what is old, and what a host has erased. Not part of the API. */
@NullMarked
package dev.watchpost.dispatch.retention;

import org.jspecify.annotations.NullMarked;
