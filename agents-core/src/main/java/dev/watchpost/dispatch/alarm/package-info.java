/** Tells operators of a trigger that is overdue, or an agent that keeps failing. Not part of the API. */
@NullMarked
package dev.watchpost.dispatch.alarm;

import org.jspecify.annotations.NullMarked;
