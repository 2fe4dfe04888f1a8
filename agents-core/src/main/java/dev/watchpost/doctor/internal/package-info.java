/** The checks that need nothing but a part's own interface. Not part of the public API. */
@NullMarked
package dev.watchpost.doctor.internal;

import org.jspecify.annotations.NullMarked;
