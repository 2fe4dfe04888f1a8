/** Events, and the triggers that say when an agent or workflow wakes. Pure: no I/O, no threads, no clock. */
@NullMarked
package dev.watchpost.trigger;

import org.jspecify.annotations.NullMarked;
