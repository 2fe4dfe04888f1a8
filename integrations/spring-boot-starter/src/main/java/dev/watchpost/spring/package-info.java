/** Sets Watchpost up in a Spring Boot application, from {@code watchpost.*} properties and the application's beans. */
@NullMarked
package dev.watchpost.spring;

import org.jspecify.annotations.NullMarked;
