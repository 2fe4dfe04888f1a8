/** Whether a tenant's agents and workflows get work done without people mending it. */
@NullMarked
package dev.watchpost.crew;

import org.jspecify.annotations.NullMarked;
