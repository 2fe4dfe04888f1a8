/** The host's own ticket database, which agents see through views. */
@NullMarked
package dev.watchpost.demo.desk;

import org.jspecify.annotations.NullMarked;
