/** The suite that every model client and bridge passes. */
@NullMarked
package dev.watchpost.modeltests;

import org.jspecify.annotations.NullMarked;
