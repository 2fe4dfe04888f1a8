/** Reads the YAML, JSON and Markdown that people write, and says where each mistake is. Not part of the API. */
@NullMarked
package dev.watchpost.internal.document;

import org.jspecify.annotations.NullMarked;
