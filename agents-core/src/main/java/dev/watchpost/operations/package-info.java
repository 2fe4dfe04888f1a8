/** What an operator's console needs beyond the lists of agents, runs and alerts. */
@NullMarked
package dev.watchpost.operations;

import org.jspecify.annotations.NullMarked;
