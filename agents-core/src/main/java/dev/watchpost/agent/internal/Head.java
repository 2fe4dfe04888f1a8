package dev.watchpost.agent.internal;

import org.jspecify.annotations.Nullable;

/**
 * A document's current version, and what is kept apart from its versions.
 *
 * @param importedHash of the body that the host last deployed; null if it never did
 * @param paused by an operator
 */
public record Head(StoredDefinition current, @Nullable String importedHash, boolean paused) {}
