package dev.watchpost.model;

/**
 * What the model is told about one of its calls.
 *
 * @param callId the {@link ToolCall#id()} that this answers
 * @param error whether the call failed or was not run
 */
public record ToolAnswer(String callId, String toolName, String content, boolean error) {}
