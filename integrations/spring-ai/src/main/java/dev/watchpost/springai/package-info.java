/** A Spring AI chat model as the model of an agent. */
@NullMarked
package dev.watchpost.springai;

import org.jspecify.annotations.NullMarked;
