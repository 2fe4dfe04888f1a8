package dev.watchpost.agent.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One version of a document that a tenant owns.
 *
 * @param kind such as {@code agent}; the names are stored
 * @param body JSON null for the version that records a deletion
 * @param code what of the host's code it needs: {@link #JAVA}, {@link #CONVERSATION} or nothing; null if format 1 stored it
 */
public record StoredDefinition(
        String tenant,
        String kind,
        String slug,
        int version,
        JsonNode body,
        String author,
        Instant createdAt,
        @Nullable String code) {
    public static final String JAVA = "java";
    public static final String CONVERSATION = "conversation";
}
