/** The chat model that a host plugs in, and what goes to it and comes back. */
@NullMarked
package dev.watchpost.model;

import org.jspecify.annotations.NullMarked;
