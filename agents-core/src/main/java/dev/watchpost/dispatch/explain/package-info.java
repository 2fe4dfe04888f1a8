/** Says what became of an event or a subject. Not part of the API. */
@NullMarked
package dev.watchpost.dispatch.explain;

import org.jspecify.annotations.NullMarked;
