/** Curated Markdown that agents read on demand: the system's, seeded from files, and each tenant's own. */
@NullMarked
package dev.watchpost.skill;

import org.jspecify.annotations.NullMarked;
