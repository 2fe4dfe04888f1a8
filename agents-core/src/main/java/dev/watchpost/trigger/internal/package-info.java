/** How conditions are read, tried and indexed, and how triggers are written down. Not part of the API. */
@NullMarked
package dev.watchpost.trigger.internal;

import org.jspecify.annotations.NullMarked;
