/** The demo command: a small host application, written on Watchpost's public API alone. */
@NullMarked
package dev.watchpost.demo;

import org.jspecify.annotations.NullMarked;
