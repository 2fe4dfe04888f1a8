/** Sends the outbox's messages, each once. Not part of the API. */
@NullMarked
package dev.watchpost.alert.internal.delivery;

import org.jspecify.annotations.NullMarked;
