/** Work that waits for a person, and the artifacts that runs make. Not part of the API. */
@NullMarked
package dev.watchpost.run.internal.approval;

import org.jspecify.annotations.NullMarked;
