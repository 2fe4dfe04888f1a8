/** db-scheduler's tasks, and the workers that do them. Not part of the API. */
@NullMarked
package dev.watchpost.jdbc.internal.task;

import org.jspecify.annotations.NullMarked;
