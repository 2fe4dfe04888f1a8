/** The endpoints for agents and what they work with: triggers, memory and skills. */
@NullMarked
package dev.watchpost.web.console.internal.agents;

import org.jspecify.annotations.NullMarked;
