/** Clients for Anthropic Messages and for OpenAI-compatible Chat Completions. */
@NullMarked
package dev.watchpost.llm;

import org.jspecify.annotations.NullMarked;
