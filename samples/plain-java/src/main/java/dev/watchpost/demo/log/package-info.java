/** Reads a help desk's export into ticket events in time order. */
@NullMarked
package dev.watchpost.demo.log;

import org.jspecify.annotations.NullMarked;
