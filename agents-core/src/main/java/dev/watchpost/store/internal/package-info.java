/** Transactions and tasks, as the JDBC module provides them. Not part of the API. */
@NullMarked
package dev.watchpost.store.internal;

import org.jspecify.annotations.NullMarked;
