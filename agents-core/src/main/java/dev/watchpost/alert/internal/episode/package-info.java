/** The spells for which subjects stay in a watch query, and the freeing of a tag when one ends. */
@NullMarked
package dev.watchpost.alert.internal.episode;

import org.jspecify.annotations.NullMarked;
