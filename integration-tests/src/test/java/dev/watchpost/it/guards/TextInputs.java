package dev.watchpost.it.guards;

import static dev.watchpost.it.guards.Refusals.stored;
import static dev.watchpost.it.guards.Refusals.unlessRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.internal.Json;
import dev.watchpost.internal.Lookalikes;
import dev.watchpost.internal.Text;
import dev.watchpost.routing.InboundMessage;
import dev.watchpost.routing.Router;
import dev.watchpost.routing.RoutingConfig;
import dev.watchpost.routing.RoutingHost;
import dev.watchpost.similar.TicketWords;
import dev.watchpost.slack.SlackMarkup;
import java.text.Normalizer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What must hold of any text that is matched, searched or posted, and of the rules that match it. */
final class TextInputs {
    private static final Pattern MENTION = Pattern.compile("<[!@#]");
    private static final String ONE_KEYWORD =
            Parser.ROUTING.examples().get(0).replaceFirst("\"keywords\": \\[.*?]", "\"keywords\": [%s]");

    private TextInputs() {}

    static boolean routing(String input) {
        Optional<RoutingConfig> read =
                unlessRefused(() -> RoutingConfig.fromJson(Json.parse(input), RoutingHost.preset()));
        read.ifPresent(config -> {
            RoutingConfig again = RoutingConfig.fromStoredJson(stored(config.toJson()), RoutingHost.preset());
            assertThat(again.toJson()).isEqualTo(config.toJson());
            assertThat(again.warnings()).isEqualTo(config.warnings());
            Router router = config.compile();
            InboundMessage message = InboundMessage.of("instagram", input);
            assertThat(router.route(message).caseKey())
                    .isEqualTo(router.explain(message).caseKey());
        });
        return read.isPresent();
    }

    /** The first line is a keyword. A message that has it is found, and the router agrees with its explanation. */
    static boolean keyword(String input) {
        String[] parts = (input + "\n").split("\n", 2);
        String plain = Lookalikes.plain(input);
        assertThat(Lookalikes.plain(plain)).isEqualTo(plain);
        Optional<Router> read = unlessRefused(() -> RoutingConfig.fromJson(
                        Json.parse(ONE_KEYWORD.formatted(Json.write(parts[0]))), RoutingHost.preset())
                .compile());
        read.ifPresent(router -> {
            InboundMessage message = InboundMessage.of("instagram", parts[1]);
            assertThat(router.route(message).caseKey())
                    .isEqualTo(router.explain(message).caseKey());
            if (Lookalikes.plain(parts[0]).codePoints().anyMatch(Character::isLetterOrDigit)) {
                assertThat(router.route(InboundMessage.of("instagram", Text.clean(parts[0]) + " " + parts[1]))
                                .caseKey())
                        .isEqualTo("billing");
            }
        });
        return read.isPresent();
    }

    /** Tickets that differ only in how their accents are encoded have the same words. */
    static boolean ticketText(String input) {
        Map<Integer, Float> words = TicketWords.of(input);
        assertThat(words.values()).allMatch(weight -> weight >= 1 && Float.isFinite(weight));
        assertThat(TicketWords.of(Normalizer.normalize(input, Normalizer.Form.NFD)))
                .isEqualTo(words);
        return !words.isEmpty();
    }

    static boolean markdown(String input) {
        // A small message, so that short inputs are split too.
        for (List<String> sections : SlackMarkup.messages(input, 1_000)) {
            assertThat(sections)
                    .allSatisfy(section -> assertThat(section)
                            .isNotEmpty()
                            .hasSizeLessThanOrEqualTo(3_000)
                            .doesNotContainPattern(MENTION));
        }
        return true;
    }
}
