/** Moves workflows' runs from step to step. Not part of the API. */
@NullMarked
package dev.watchpost.workflow.internal;

import org.jspecify.annotations.NullMarked;
