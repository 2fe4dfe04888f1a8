/** How turns and comments become runs. Not part of the API. */
@NullMarked
package dev.watchpost.conversation.internal;

import org.jspecify.annotations.NullMarked;
