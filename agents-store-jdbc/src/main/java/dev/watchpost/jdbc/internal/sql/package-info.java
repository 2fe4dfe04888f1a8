/** Connections, transactions and statements, the same on both databases. Not part of the API. */
@NullMarked
package dev.watchpost.jdbc.internal.sql;

import org.jspecify.annotations.NullMarked;
