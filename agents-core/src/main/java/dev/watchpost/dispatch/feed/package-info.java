/** From a host's own kind of trigger to stored events. */
@NullMarked
package dev.watchpost.dispatch.feed;

import org.jspecify.annotations.NullMarked;
