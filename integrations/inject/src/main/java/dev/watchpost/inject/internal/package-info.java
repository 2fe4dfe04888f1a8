/** Makes a runtime of what an injector has. Not part of the API. */
@NullMarked
package dev.watchpost.inject.internal;

import org.jspecify.annotations.NullMarked;
