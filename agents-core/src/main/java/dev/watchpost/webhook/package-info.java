/** Turns signed HTTP requests into events and button presses, without knowing any web server. */
@NullMarked
package dev.watchpost.webhook;

import org.jspecify.annotations.NullMarked;
