package dev.watchpost.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Slack's documented limits on blocks. Lengths are counted in UTF-16 units, the stricter of the possible readings. */
final class SlackLimits {
    private static final int MAX_ID = 255;

    private SlackLimits() {}

    static boolean allow(JsonNode blocks) {
        return blocks.isArray()
                && blocks.size() <= 50
                && idsAreSound(blocks, "block_id")
                && elements(blocks).allMatch(SlackLimits::isBlock);
    }

    /** Every text object in a tree, in order. */
    static Stream<JsonNode> textObjects(JsonNode node) {
        return node.path("text").isTextual() ? Stream.of(node) : elements(node).flatMap(SlackLimits::textObjects);
    }

    private static boolean isBlock(JsonNode block) {
        JsonNode elements = block.path("elements");
        return switch (block.path("type").asText()) {
            case "divider" -> true;
            case "header" -> isPlain(block.path("text"), 150);
            case "section" ->
                block.has("fields")
                        ? isList(block.path("fields"), 10, field -> isText(field, 2_000))
                                && (!block.has("text") || isText(block.path("text"), 3_000))
                        : isText(block.path("text"), 3_000);
            case "context" -> isList(elements, 10, element -> isText(element, 3_000));
            case "input" ->
                isPlain(block.path("label"), 2_000)
                        && block.at("/element/type").asText().equals("plain_text_input")
                        && block.at("/element/max_length").asInt() <= 3_000;
            case "actions" -> isList(elements, 25, SlackLimits::isControl) && idsAreSound(elements, "action_id");
            default -> false;
        };
    }

    private static boolean isControl(JsonNode element) {
        return switch (element.path("type").asText()) {
            case "button" ->
                isPlain(element.path("text"), 75)
                        && element.path("value").asText().length() <= 2_000
                        && element.path("url").asText().length() <= 3_000
                        && Set.of("primary", "danger")
                                .contains(element.path("style").asText("primary"));
            case "users_select" -> isPlain(element.path("placeholder"), 150) && !element.has("value");
            default -> false;
        };
    }

    private static boolean isPlain(JsonNode text, int max) {
        return text.path("type").asText().equals("plain_text") && isText(text, max);
    }

    private static boolean isText(JsonNode text, int max) {
        int length = text.path("text").asText().length();
        return Set.of("plain_text", "mrkdwn").contains(text.path("type").asText()) && length > 0 && length <= max;
    }

    private static boolean isList(JsonNode list, int max, Predicate<JsonNode> sound) {
        return !list.isEmpty() && list.size() <= max && elements(list).allMatch(sound);
    }

    private static boolean idsAreSound(JsonNode list, String field) {
        List<String> ids = list.findValuesAsText(field);
        return Set.copyOf(ids).size() == ids.size() && ids.stream().allMatch(id -> id.length() <= MAX_ID);
    }

    private static Stream<JsonNode> elements(JsonNode node) {
        return StreamSupport.stream(node.spliterator(), false);
    }
}
