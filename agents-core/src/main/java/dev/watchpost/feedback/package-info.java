/** What people say of alerts, the precision that follows from it, and trying a changed agent on it. */
@NullMarked
package dev.watchpost.feedback;

import org.jspecify.annotations.NullMarked;
