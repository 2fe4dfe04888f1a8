/** What a model can call, and what a call may know and do. */
@NullMarked
package dev.watchpost.tool;

import org.jspecify.annotations.NullMarked;
