package dev.watchpost.agent.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;

/**
 * One version of a document that a tenant owns.
 *
 * @param kind such as {@code agent}; the names are stored
 * @param body JSON null for the version that records a deletion
 */
public record StoredDefinition(
        String tenant, String kind, String slug, int version, JsonNode body, String author, Instant createdAt) {}
