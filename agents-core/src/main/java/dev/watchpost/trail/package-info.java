/** The answer to "why did this fire, or not?". */
@NullMarked
package dev.watchpost.trail;

import org.jspecify.annotations.NullMarked;
