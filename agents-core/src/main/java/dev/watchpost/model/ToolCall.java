package dev.watchpost.model;

/**
 * A model's request to run a tool.
 *
 * @param id never blank, and unique within its reply
 * @param arguments as the model wrote them, which may not be valid JSON
 */
public record ToolCall(String id, String name, String arguments) {}
