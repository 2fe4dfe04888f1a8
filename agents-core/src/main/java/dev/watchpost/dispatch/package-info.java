/** From an event or a clock tick to a decision, and from there to queued work. Not part of the API. */
@NullMarked
package dev.watchpost.dispatch;

import org.jspecify.annotations.NullMarked;
