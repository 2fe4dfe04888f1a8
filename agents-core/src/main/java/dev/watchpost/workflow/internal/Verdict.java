package dev.watchpost.workflow.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import java.util.Locale;
import java.util.stream.Collectors;

/** A reviewer's answer. */
record Verdict(Finding finding, String reasons) {
    enum Finding {
        PASS,
        REVISE,
        FAIL
    }

    private static final int MAX_REASONS = 4_000;

    static JsonNode schema() {
        return Json.parse("""
                {"type": "object", "required": ["verdict"], "properties": {
                  "verdict": {"enum": ["pass", "revise", "fail"],
                    "description": "pass lets the work go on, revise sends it back to be mended, fail stops the workflow"},
                  "reasons": {"type": "array", "items": {"type": "string"}, "description": "what is wrong, one point each"}},
                 "if": {"properties": {"verdict": {"const": "pass"}}},
                 "else": {"required": ["reasons"], "properties": {"reasons": {"minItems": 1}}}}""");
    }

    /** @param payload fits the schema */
    static Verdict of(JsonNode payload) {
        String reasons =
                payload.path("reasons").valueStream().map(JsonNode::asText).collect(Collectors.joining("\n"));
        return new Verdict(
                Finding.valueOf(payload.path("verdict").asText().toUpperCase(Locale.ROOT)),
                Text.cut(reasons, MAX_REASONS));
    }
}
