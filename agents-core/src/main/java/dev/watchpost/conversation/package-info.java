/** Conversations with customers, under a behaviour document that an operator edits: routing and content together. */
@NullMarked
package dev.watchpost.conversation;

import org.jspecify.annotations.NullMarked;
