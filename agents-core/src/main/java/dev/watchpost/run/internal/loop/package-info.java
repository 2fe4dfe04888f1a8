/** The tool loop, its callers of models and tools, and its prompt. Not part of the API. */
@NullMarked
package dev.watchpost.run.internal.loop;

import org.jspecify.annotations.NullMarked;
