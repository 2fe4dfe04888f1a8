/** Trying definitions before they are saved. */
@NullMarked
package dev.watchpost.workbench;

import org.jspecify.annotations.NullMarked;
