package dev.watchpost.model;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * A tool as a model is told of it.
 *
 * @param inputSchema a JSON Schema for an object
 */
public record ToolSpec(String name, String description, JsonNode inputSchema) {}
