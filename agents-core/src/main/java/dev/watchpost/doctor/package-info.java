/** How the parts of a runtime check themselves before they are trusted with work, and what they find. */
@NullMarked
package dev.watchpost.doctor;

import org.jspecify.annotations.NullMarked;
