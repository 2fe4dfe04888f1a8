/** The endpoints that edit and try out an agent that holds conversations. */
@NullMarked
package dev.watchpost.web.console.internal.conversations;

import org.jspecify.annotations.NullMarked;
