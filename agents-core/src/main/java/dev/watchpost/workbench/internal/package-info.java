/** The workbench on a live runtime. */
@NullMarked
package dev.watchpost.workbench.internal;

import org.jspecify.annotations.NullMarked;
