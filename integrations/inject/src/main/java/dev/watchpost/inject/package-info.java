/** Makes the runtime of the parts that an injector has. */
@NullMarked
package dev.watchpost.inject;

import org.jspecify.annotations.NullMarked;
