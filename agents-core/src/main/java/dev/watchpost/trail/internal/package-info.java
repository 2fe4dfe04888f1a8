/** How the trail is stored. Not part of the API. */
@NullMarked
package dev.watchpost.trail.internal;

import org.jspecify.annotations.NullMarked;
