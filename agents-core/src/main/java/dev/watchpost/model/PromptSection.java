package dev.watchpost.model;

/**
 * A named part of a system prompt.
 *
 * @param stable whether the text is the same from run to run, so that a provider can cache the prompt up to here
 */
public record PromptSection(String name, String text, boolean stable) {}
