/** The endpoints that start, read, follow and cancel runs. */
@NullMarked
package dev.watchpost.web.console.internal.runs;

import org.jspecify.annotations.NullMarked;
