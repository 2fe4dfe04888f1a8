/** The exceptions that Watchpost throws. All are unchecked, and none carries a secret or a prompt. */
@NullMarked
package dev.watchpost.error;

import org.jspecify.annotations.NullMarked;
