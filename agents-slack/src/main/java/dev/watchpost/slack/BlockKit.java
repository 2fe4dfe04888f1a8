package dev.watchpost.slack;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.alert.Button;
import dev.watchpost.alert.Notification;
import dev.watchpost.internal.Json;
import dev.watchpost.slack.internal.markdown.Cutter;
import dev.watchpost.slack.internal.markdown.Mrkdwn;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Lays a notification out. Text from a model or a ticket goes in as {@code plain_text}, in which Slack finds neither
 * mentions nor formatting; where it must be {@code mrkdwn}, it is escaped and marked verbatim.
 */
final class BlockKit {
    /** Slack does not say how large a whole message may be, so this stays at three full sections. */
    static final int MAX_BODY = 9_000;

    private static final int MAX_BODY_SECTIONS = 40;
    private static final int MAX_HEADER = 150;
    private static final int MAX_FALLBACK = 500;
    private static final int MAX_FACT = 200;
    private static final int MAX_FOOTER = 1_500;
    private static final int MAX_URL = 3_000;
    private static final Pattern WHITESPACE = Pattern.compile("[\\s\\h\\v]+");

    private final Notification notification;
    private final List<ObjectNode> blocks = new ArrayList<>();

    private BlockKit(Notification notification) {
        this.notification = notification;
    }

    /** What posting and updating have in common, in a map that the caller may add to. */
    static Map<String, String> arguments(Notification notification) {
        BlockKit layout = new BlockKit(notification);
        Map<String, String> arguments = new LinkedHashMap<>();
        arguments.put("text", layout.fallback());
        arguments.put("blocks", Json.write(layout.blocks()));
        arguments.put("metadata", Json.write(Marks.metadata(notification.id())));
        arguments.put("parse", "none");
        return arguments;
    }

    /** What a phone's lock screen shows. */
    private String fallback() {
        String text = Stream.of(
                        notification.title(), notification.body(), typeLine().orElse(""))
                .map(BlockKit::oneLine)
                .filter(line -> !line.isEmpty())
                .findFirst()
                .orElse("Notification");
        return Cutter.MRKDWN.cut(Mrkdwn.escape(severityLabel() + text), MAX_FALLBACK);
    }

    private List<ObjectNode> blocks() {
        String title = oneLine(notification.title());
        if (!title.isEmpty()) {
            block("header").set("text", plain(Cutter.PLAIN.cut(title, MAX_HEADER)));
        }
        typeLine().ifPresent(line -> context(plain(severityLabel() + line)));
        addBody();
        notification.assignee().ifPresent(who -> context(mrkdwn("Assigned to " + person(who))));
        notification
                .verdict()
                .ifPresent(verdict -> context(mrkdwn("*" + Mrkdwn.escape(fact(verdict)) + "*"
                        + notification
                                .verdictBy()
                                .map(who -> " by " + person(who))
                                .orElse(""))));
        Optional<ObjectNode> actions = addActions();
        if (notification.asksForRating()) {
            blocks.addAll(RatingControls.blocks(notification.id()));
        }
        addFooter();
        if (blocks.isEmpty()) {
            throw SlackFailure.permanent("the message has nothing to show");
        }
        actions.orElse(blocks.get(0)).put("block_id", Marks.blockId(notification.id()));
        return blocks;
    }

    private Optional<String> typeLine() {
        return switch (notification.kind()) {
            case ALERT, MESSAGE -> notification.typeLabel().map(label -> "Type: " + fact(label));
            case APPROVAL -> Optional.of("Approval request");
            case NOTICE -> Optional.of("Watchpost notice");
        };
    }

    private String severityLabel() {
        return switch (notification.severity()) {
            case INFO -> "Info · ";
            case WARNING -> "";
            case CRITICAL -> "Critical · ";
        };
    }

    private void addBody() {
        boolean markdown = notification.kind() == Notification.Kind.MESSAGE;
        List<String> sections = markdown
                ? Mrkdwn.sections(notification.body())
                : Cutter.PLAIN.pieces(notification.body().strip(), Mrkdwn.MAX_SECTION);
        int room = MAX_BODY;
        for (int i = 0; i < sections.size(); i++) {
            String section = sections.get(i);
            room -= section.length();
            if (room < 0 || i == MAX_BODY_SECTIONS) {
                context(plain("… The rest was too long for Slack."));
                return;
            }
            block("section").set("text", markdown ? mrkdwn(section) : plain(section));
        }
    }

    private Optional<ObjectNode> addActions() {
        ArrayNode elements = Json.array();
        linkButton("View", Marks.VIEW_ACTION, notification.link()).ifPresent(elements::add);
        notification.buttons().stream()
                .distinct()
                .forEach(button -> elements.add(control(button).put("action_id", Marks.actionId(button))));
        linkButton("Open in console", Marks.CONSOLE_ACTION, notification.consoleLink())
                .ifPresent(elements::add);
        return elements.isEmpty()
                ? Optional.empty()
                : Optional.of(block("actions").set("elements", elements));
    }

    /** Slack would refuse the whole message over a link that it cannot take. */
    private static Optional<ObjectNode> linkButton(String label, String action, Optional<URI> link) {
        return link.map(URI::toASCIIString)
                .filter(url -> Mrkdwn.isLinkable(url) && url.length() <= MAX_URL)
                .map(url -> button(label).put("action_id", action).put("url", url));
    }

    private static ObjectNode control(Button button) {
        return switch (button) {
            case RESOLVE -> button("Resolve").put("style", "primary");
            case ASSIGN -> Json.object().put("type", "users_select").set("placeholder", plain("Assign to…"));
            case APPROVE -> button("Approve").put("style", "primary");
            case REJECT -> button("Reject").put("style", "danger");
        };
    }

    private void addFooter() {
        StringJoiner footer = new StringJoiner("  ·  ");
        // Subjects other than tickets carry their own prefix.
        notification
                .subject()
                .ifPresent(subject -> footer.add(fact(subject.contains(":") ? subject : "Ticket " + subject)));
        notification.details().forEach((label, value) -> footer.add(fact(label + ": " + value)));
        if (footer.length() > 0) {
            context(plain(Cutter.PLAIN.cut(footer.toString(), MAX_FOOTER)));
        }
    }

    private ObjectNode block(String type) {
        ObjectNode block = Json.object().put("type", type);
        blocks.add(block);
        return block;
    }

    private void context(ObjectNode text) {
        block("context").putArray("elements").add(text);
    }

    static ObjectNode button(String label) {
        return Json.object().put("type", "button").set("text", plain(label));
    }

    static ObjectNode plain(String text) {
        return Json.object().put("type", "plain_text").put("text", text).put("emoji", false);
    }

    private static ObjectNode mrkdwn(String text) {
        return Json.object().put("type", "mrkdwn").put("text", text).put("verbatim", true);
    }

    /** The only mention that a message can hold: a person whom a button press or the host named, by id. */
    private static String person(String who) {
        return Destination.PERSON_ID.matcher(who).matches() ? "<@" + who + ">" : Mrkdwn.escape(fact(who));
    }

    private static String fact(String text) {
        return Cutter.PLAIN.cut(oneLine(text), MAX_FACT);
    }

    private static String oneLine(String text) {
        return WHITESPACE.matcher(text).replaceAll(" ").strip();
    }
}
