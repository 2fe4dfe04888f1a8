/** The operator's API and the console that is built on it. */
@NullMarked
package dev.watchpost.web.console;

import org.jspecify.annotations.NullMarked;
