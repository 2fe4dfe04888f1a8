/** Routing as data: which case and branch a customer's message belongs to, decided with no model call. */
@NullMarked
package dev.watchpost.routing;

import org.jspecify.annotations.NullMarked;
