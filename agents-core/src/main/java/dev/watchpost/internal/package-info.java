/** Text, JSON and document reading shared by Watchpost's modules. Not part of the API. */
@NullMarked
package dev.watchpost.internal;

import org.jspecify.annotations.NullMarked;
