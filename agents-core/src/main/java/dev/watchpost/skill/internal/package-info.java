/** Seeding, shadowing and the reading of skill folders. Not part of the API. */
@NullMarked
package dev.watchpost.skill.internal;

import org.jspecify.annotations.NullMarked;
