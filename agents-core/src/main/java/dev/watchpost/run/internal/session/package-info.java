/** One worker's hold on one run: its journal, its signals and its time limit. Not part of the API. */
@NullMarked
package dev.watchpost.run.internal.session;

import org.jspecify.annotations.NullMarked;
