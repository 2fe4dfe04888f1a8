/** What wraps a tool. Not part of the API. */
@NullMarked
package dev.watchpost.tool.internal;

import org.jspecify.annotations.NullMarked;
