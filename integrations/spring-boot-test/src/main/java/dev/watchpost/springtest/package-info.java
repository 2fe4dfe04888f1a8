/** Tests a Spring Boot application's agents on a simulated clock. */
@NullMarked
package dev.watchpost.springtest;

import org.jspecify.annotations.NullMarked;
