/** Alerts and other messages to people, and the notifier that carries them. */
@NullMarked
package dev.watchpost.alert;

import org.jspecify.annotations.NullMarked;
