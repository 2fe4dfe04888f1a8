/** Bringing the host's agent and workflow files into the store: the plan, the order and going back. */
@NullMarked
package dev.watchpost.deploy;

import org.jspecify.annotations.NullMarked;
