package dev.watchpost.routing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Lookalikes;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** The rules of routing, as plainly as they can be written. It reads the JSON itself, and shares only {@link Lookalikes} with the router. */
final class ReferenceRouter {
    private static final Pattern MARKED_I = Pattern.compile("i\\p{M}+");

    private final JsonNode document;
    private final Map<String, String> foldedKeywords = new HashMap<>();

    ReferenceRouter(JsonNode document) {
        this.document = document;
    }

    static String fold(String text) {
        String folded = Normalizer.normalize(Lookalikes.plain(text), Normalizer.Form.NFD)
                .toLowerCase(Locale.ROOT)
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT)
                .replace('ς', 'σ');
        String dotless = MARKED_I.matcher(folded).replaceAll(i -> i.group().replace("\u0307", ""));
        return Normalizer.normalize(dotless, Normalizer.Form.NFC);
    }

    /** The case and the branch, as {@code case/branch}. */
    String route(InboundMessage message) {
        String text = fold(message.text());
        for (JsonNode each : document.get("cases")) {
            boolean routable =
                    each.get("enabled").asBoolean() && !each.path("modelDetect").asBoolean();
            if (routable && holds(each.get("predicates"), message, text)) {
                for (JsonNode branch : each.get("branches")) {
                    if (holds(branch.get("entersWhen"), message, text)) {
                        return each.get("key").asText() + "/"
                                + branch.get("key").asText();
                    }
                }
                return each.get("key").asText() + "/null";
            }
        }
        throw new AssertionError("no fallback");
    }

    private boolean holds(JsonNode rule, InboundMessage message, String text) {
        return rule.valueStream().allMatch(predicate -> switch (predicate
                .get("kind")
                .asText()) {
            case "channel-is" -> predicate.get("channel").asText().equals(message.channel());
            case "sender-is-staff" -> message.channel().equals("whatsapp") && message.senderIsStaff();
            case "slot-present" ->
                message.slotsPresent().contains(predicate.get("slot").asText());
            default ->
                predicate
                        .get("keywords")
                        .valueStream()
                        .anyMatch(keyword ->
                                text.contains(foldedKeywords.computeIfAbsent(keyword.asText(), ReferenceRouter::fold)));
        });
    }
}
