package dev.watchpost.modeltests;

import java.util.List;
import java.util.Optional;

/** A wire format, with the replies that a script cannot make a stand-in give. */
public enum Wire {
    MESSAGES,
    CHAT,
    RESPONSES;

    /** Replies that come with a 200 and are no finished answer. */
    List<String> garbled() {
        return switch (this) {
            case MESSAGES ->
                List.of(messages("aborted"), messages("tool_use"), "{\"type\": \"message\"}", "{\"content\": [{\"ty");
            case CHAT ->
                List.of(
                        chat("abort"),
                        chat("function_call_filter: MALFORMED_FUNCTION_CALL"),
                        chat("tool_calls"),
                        "{\"id\": \"c\", \"choices\": [{\"index\": 0, \"finish_reason\": \"stop\"}]}",
                        "{\"id\": \"c\", \"choices\": []}",
                        "{\"choices\": [{\"mess");
            case RESPONSES ->
                List.of(
                        responses("cancelled", ""),
                        responses("in_progress", ""),
                        responses("incomplete", "interrupted"),
                        "{\"status\": \"completed\", \"output\": []}",
                        "{\"output\": [{\"ty");
        };
    }

    /** A reply that a filter stopped. */
    String filtered() {
        return switch (this) {
            case MESSAGES -> messages("refusal");
            case CHAT -> chat("content_filter");
            case RESPONSES -> responses("incomplete", "content_filter");
        };
    }

    /** The 400 with which a filter turns a request away. */
    String filterError() {
        return this == MESSAGES ? """
                {"type": "error", "error": {"type": "invalid_request_error",
                 "message": "Output blocked by content filtering policy"}}""" : """
                {"error": {"message": "The response was filtered.", "type": null, "param": "prompt",
                 "code": "content_filter", "status": 400}}""";
    }

    /** Ollama's answer, which counts nine tokens of the prompt. It names itself only in Chat Completions. */
    Optional<String> fromOllama() {
        return this == CHAT
                ? Optional.of(chat("stop").replaceFirst("\\{", "{\"system_fingerprint\": \"fp_ollama\", "))
                : Optional.empty();
    }

    private static String messages(String reason) {
        return """
                {"id": "m", "type": "message", "role": "assistant", "model": "m", "stop_reason": "%s",
                 "content": [{"type": "text", "text": "Nothing to"}], "usage": {"input_tokens": 9, "output_tokens": 2}}""".formatted(reason);
    }

    private static String chat(String reason) {
        return """
                {"id": "c", "object": "chat.completion", "created": 0, "model": "m",
                 "choices": [{"index": 0, "finish_reason": "%s", "message": {"role": "assistant", "content": "Nothing to"}}],
                 "usage": {"prompt_tokens": 9, "completion_tokens": 2, "total_tokens": 11}}""".formatted(reason);
    }

    private static String responses(String status, String reason) {
        return """
                {"status": "%s", "incomplete_details": {"reason": "%s"}, "output": [
                 {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Nothing to"}]}]}""".formatted(status, reason);
    }
}
