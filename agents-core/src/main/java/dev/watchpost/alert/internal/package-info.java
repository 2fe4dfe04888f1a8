/** The outbox: how a message gets out once. Not part of the API. */
@NullMarked
package dev.watchpost.alert.internal;

import org.jspecify.annotations.NullMarked;
