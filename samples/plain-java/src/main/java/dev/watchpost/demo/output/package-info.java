/** What the command prints. */
@NullMarked
package dev.watchpost.demo.output;

import org.jspecify.annotations.NullMarked;
