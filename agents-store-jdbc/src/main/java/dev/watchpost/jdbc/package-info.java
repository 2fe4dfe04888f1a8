/** All of a runtime's durable state, on SQLite or PostgreSQL. */
@NullMarked
package dev.watchpost.jdbc;

import org.jspecify.annotations.NullMarked;
