/** One class for each of core's table interfaces. Not part of the API. */
@NullMarked
package dev.watchpost.jdbc.internal.table;

import org.jspecify.annotations.NullMarked;
