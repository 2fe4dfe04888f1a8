/** A small help desk that embeds Watchpost in Spring Boot. */
@NullMarked
package dev.watchpost.helpdesk;

import org.jspecify.annotations.NullMarked;
