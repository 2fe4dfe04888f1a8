package dev.watchpost.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The channels and messages of a {@link LoopbackSlack}, and the Web API's methods on them. Not thread-safe. */
final class SlackWorkspace {
    private static final Pattern METADATA_TYPE = Pattern.compile("[A-Za-z0-9_-]+");
    private static final String BOT_ID = "B1000000";
    private static final int MAX_UPDATE_TEXT = 4_000;
    private static final int MAX_POST_TEXT = 40_000;

    /** A direct conversation is named by its person's id. */
    private record Channel(String id, String name, String type) {}

    private static final class Refusal extends RuntimeException {
        private final String code;

        Refusal(String code) {
            super(code);
            this.code = code;
        }
    }

    private final InstantSource clock;
    private final List<Channel> channels = new ArrayList<>();
    private final List<SlackMessage> messages = new ArrayList<>();
    private int pageSize = 100;
    private long lastMicros;

    SlackWorkspace(InstantSource clock) {
        this.clock = clock;
    }

    static ObjectNode error(String code) {
        return Json.object().put("ok", false).put("error", code);
    }

    String addChannel(String typedName, String type) {
        String name = typedName.replaceFirst("^#", "");
        channels.replaceAll(
                old -> old.name().equals(name) ? new Channel(old.id(), name + "-" + old.id(), old.type()) : old);
        String id = (type.equals("im") ? "D" : "C") + (1_000_000 + channels.size());
        channels.add(new Channel(id, name, type));
        return id;
    }

    void pageSize(int size) {
        if (size < 1) {
            throw new IllegalArgumentException("a page holds at least one element");
        }
        pageSize = size;
    }

    List<SlackMessage> messages() {
        return List.copyOf(messages);
    }

    ObjectNode perform(String method, Map<String, String> arguments) {
        try {
            return switch (method) {
                case "auth.test" -> ok().put("bot_id", BOT_ID);
                case "chat.postMessage" -> post(arguments);
                case "chat.update" -> update(arguments);
                case "conversations.history" -> history(arguments);
                case "conversations.replies" -> replies(arguments);
                case "conversations.info" -> ok().set("channel", Json.object().put("id", channelId(arguments)));
                case "conversations.list" -> list(arguments);
                case "conversations.open" -> open(arguments);
                default -> error("unknown_method");
            };
        } catch (Refusal refusal) {
            return error(refusal.code);
        } catch (InvalidInputException | NumberFormatException e) {
            return error("invalid_arguments");
        }
    }

    private ObjectNode post(Map<String, String> arguments) {
        String name = arguments.getOrDefault("channel", "").replaceFirst("^#", "");
        String channel = channels.stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .map(Channel::id)
                .orElseGet(() -> channelId(arguments));
        ObjectNode message = Json.object().put("type", "message").put("bot_id", BOT_ID);
        fill(message, arguments);
        lastMicros = Math.max(lastMicros + 1, ChronoUnit.MICROS.between(Instant.EPOCH, clock.instant()));
        message.put("ts", BigDecimal.valueOf(lastMicros, 6).toPlainString());
        find(channel, arguments.get("thread_ts")).ifPresent(parent -> message.put("thread_ts", parent.ts()));
        messages.add(new SlackMessage(channel, message));
        return posted(channel, message);
    }

    private ObjectNode update(Map<String, String> arguments) {
        String channel = channelId(arguments);
        SlackMessage old = find(channel, arguments.get("ts")).orElseThrow(() -> new Refusal("message_not_found"));
        if (arguments.getOrDefault("text", "").length() > MAX_UPDATE_TEXT) {
            throw new Refusal("msg_too_long");
        }
        ObjectNode message = old.json().deepCopy();
        fill(message, arguments);
        messages.set(messages.indexOf(old), new SlackMessage(channel, message));
        return posted(channel, message);
    }

    private static void fill(ObjectNode message, Map<String, String> arguments) {
        JsonNode blocks = Json.parse(arguments.getOrDefault("blocks", "[]"));
        String text = arguments.getOrDefault("text", "");
        if (text.isEmpty() && blocks.isEmpty()) {
            throw new Refusal("no_text");
        }
        if (!SlackLimits.allow(blocks)) {
            throw new Refusal("invalid_blocks");
        }
        message.put("text", text.substring(0, Math.min(text.length(), MAX_POST_TEXT)))
                .set("blocks", blocks);
        JsonNode metadata = Json.parse(arguments.getOrDefault("metadata", "{}"));
        if (METADATA_TYPE.matcher(metadata.path("event_type").asText()).matches()) {
            message.set("metadata", metadata);
        } else if (arguments.containsKey("metadata") && metadata.isEmpty()) {
            message.remove("metadata");
        }
    }

    private static ObjectNode posted(String channel, ObjectNode message) {
        return ok().put("channel", channel)
                .put("ts", message.path("ts").asText())
                .set("message", message);
    }

    private ObjectNode history(Map<String, String> arguments) {
        List<JsonNode> newestFirst =
                shown(arguments, message -> message.threadTs().isEmpty());
        Collections.reverse(newestFirst);
        return page("messages", newestFirst, arguments);
    }

    private ObjectNode replies(Map<String, String> arguments) {
        String root = find(channelId(arguments), arguments.get("ts"))
                .orElseThrow(() -> new Refusal("thread_not_found"))
                .ts();
        return page(
                "messages",
                shown(
                        arguments,
                        message -> message.threadTs().orElse(message.ts()).equals(root)),
                arguments);
    }

    private List<JsonNode> shown(Map<String, String> arguments, Predicate<SlackMessage> wanted) {
        String channel = channelId(arguments);
        BigDecimal oldest = new BigDecimal(arguments.getOrDefault("oldest", "0"));
        BigDecimal latest = new BigDecimal(arguments.getOrDefault("latest", Long.toString(Long.MAX_VALUE)));
        int leastGap = Boolean.parseBoolean(arguments.get("inclusive")) ? 0 : 1;
        boolean withMetadata = Boolean.parseBoolean(arguments.get("include_all_metadata"));
        return messages.stream()
                .filter(message -> message.channel().equals(channel) && wanted.test(message))
                .filter(message -> new BigDecimal(message.ts()).compareTo(oldest) >= leastGap)
                .filter(message -> latest.compareTo(new BigDecimal(message.ts())) >= leastGap)
                .map(message -> withMetadata
                        ? message.json()
                        : message.json().<ObjectNode>deepCopy().<JsonNode>without("metadata"))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private ObjectNode list(Map<String, String> arguments) {
        List<String> types =
                List.of(arguments.getOrDefault("types", "public_channel").split(",", -1));
        List<JsonNode> listed = channels.stream()
                .filter(channel -> types.contains(channel.type()))
                .<JsonNode>map(channel -> Json.object().put("id", channel.id()).put("name", channel.name()))
                .toList();
        return page("channels", listed, arguments);
    }

    private ObjectNode open(Map<String, String> arguments) {
        Channel direct = channels.stream()
                .filter(channel -> channel.type().equals("im") && channel.name().equals(arguments.get("users")))
                .findFirst()
                .orElseThrow(() -> new Refusal("user_not_found"));
        return ok().set("channel", Json.object().put("id", direct.id()));
    }

    private ObjectNode page(String name, List<JsonNode> all, Map<String, String> arguments) {
        int start = Integer.parseInt(arguments.getOrDefault("cursor", "0"));
        int end = Math.min(
                all.size(), start + Math.min(pageSize, Integer.parseInt(arguments.getOrDefault("limit", "100"))));
        ObjectNode page = ok().put("has_more", end < all.size());
        page.putArray(name).addAll(all.subList(start, end));
        page.putObject("response_metadata").put("next_cursor", end < all.size() ? Integer.toString(end) : "");
        return page;
    }

    private String channelId(Map<String, String> arguments) {
        return channels.stream()
                .map(Channel::id)
                .filter(id -> id.equals(arguments.get("channel")))
                .findFirst()
                .orElseThrow(() -> new Refusal("channel_not_found"));
    }

    private Optional<SlackMessage> find(String channel, @Nullable String ts) {
        return messages.stream()
                .filter(message ->
                        message.channel().equals(channel) && message.ts().equals(ts))
                .findFirst();
    }

    private static ObjectNode ok() {
        return Json.object().put("ok", true);
    }
}
