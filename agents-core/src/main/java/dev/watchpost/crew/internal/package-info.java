/** The facts behind crew health, and its weekly digest. Not part of the API. */
@NullMarked
package dev.watchpost.crew.internal;

import org.jspecify.annotations.NullMarked;
