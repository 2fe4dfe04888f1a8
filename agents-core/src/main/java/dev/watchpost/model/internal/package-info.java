/** What model clients and bridges share. Not part of the public API. */
@NullMarked
package dev.watchpost.model.internal;

import org.jspecify.annotations.NullMarked;
