/** Reports a runtime's work to Micrometer. */
@NullMarked
package dev.watchpost.micrometer;

import org.jspecify.annotations.NullMarked;
