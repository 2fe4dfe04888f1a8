/** Who owns a subject's alerts, and whether they are resolved. Not part of the API. */
@NullMarked
package dev.watchpost.alert.internal.review;

import org.jspecify.annotations.NullMarked;
