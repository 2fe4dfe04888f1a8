/** Crews of agents as data: steps, the context that they share, loops, approvals and compensations. */
@NullMarked
package dev.watchpost.workflow;

import org.jspecify.annotations.NullMarked;
