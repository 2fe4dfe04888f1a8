package dev.watchpost.routing;

import static dev.watchpost.routing.Documents.branch;
import static dev.watchpost.routing.Documents.caseAt;
import static dev.watchpost.routing.Documents.channel;
import static dev.watchpost.routing.Documents.custom;
import static dev.watchpost.routing.Documents.read;
import static dev.watchpost.routing.Documents.slot;
import static dev.watchpost.routing.Documents.staff;
import static dev.watchpost.routing.Documents.text;
import static dev.watchpost.routing.Documents.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.Problem;
import dev.watchpost.internal.Json;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoutingConfigTest {
    @Test
    void writesWhatItRead() {
        ObjectNode document =
                with(branch(custom("vip", channel("whatsapp"), text(" hi ", "É")), "b", staff(), slot("budget")));
        assertThat(read(document).toJson()).isEqualTo(document);
    }

    @Test
    void reportsEveryProblemAtOnceWithItsPath() {
        ObjectNode document = with(
                custom("Bad Key", text("ok", " ", "k".repeat(61))).put("label", "l".repeat(61)),
                branch(
                        branch(custom("twice", channel("sms")), "b", slot("")),
                        "b",
                        Json.object().put("kind", "regex")),
                custom("twice", text()).put("enabled", "maybe").put("priority", 1));

        assertThat(problemPaths(document.put("version", 2)))
                .containsExactlyInAnyOrder(
                        "version",
                        "cases[2].key",
                        "cases[2].label",
                        "cases[2].predicates[0].keywords[1]",
                        "cases[2].predicates[0].keywords[2]",
                        "cases[3].predicates[0].channel",
                        "cases[3].branches[0].entersWhen[0].slot",
                        "cases[3].branches[1].key",
                        "cases[3].branches[1].entersWhen[0].kind",
                        "cases[4].key",
                        "cases[4].enabled",
                        "cases[4].priority",
                        "cases[4].predicates[0].keywords");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ", "\t\r\n", "\u00A0", "\u3000", "\u200B"})
    void refusesAKeywordThatIsBlank(String keyword) {
        assertThat(problemPaths(with(custom("a", text(keyword)))))
                .containsExactly("cases[2].predicates[0].keywords[0]");
    }

    @Test
    void countsCharactersAsAReaderWould() {
        assertThat(read(with(custom("a", text("🚨".repeat(60), "e\u0301".repeat(60)))))
                        .cases())
                .hasSize(4);
    }

    @Test
    void refusesOneMoreThanEachLimit() {
        ObjectNode[] cases =
                IntStream.range(0, 18).mapToObj(i -> custom("c" + i, staff())).toArray(ObjectNode[]::new);
        cases[0] = custom("k".repeat(41), Collections.nCopies(9, staff()).toArray(ObjectNode[]::new));
        cases[1] = custom("words", text(Collections.nCopies(13, "w").toArray(String[]::new)));
        IntStream.range(0, 9).forEach(i -> branch(cases[2], "b" + i, staff()));

        assertThat(problemPaths(with(cases)))
                .containsExactlyInAnyOrder(
                        "cases",
                        "cases[2].key",
                        "cases[2].predicates",
                        "cases[3].predicates[0].keywords",
                        "cases[4].branches");
    }

    @ParameterizedTest
    @ValueSource(strings = {"internal", "client", "external", "comment"})
    void reservesBuiltInKeysTraceNamesAndLanes(String key) {
        assertThat(problemPaths(with(custom(key, staff())))).contains("cases[2].key");
    }

    @Test
    void keepsTheFallbackPresentLastAndEnabled() {
        assertThat(problemPaths(edited(document -> document.withArray("cases").remove(2))))
                .containsExactly("cases");
        assertThat(problemPaths(edited(document -> document.withArray("cases").add(custom("late", staff())))))
                .containsExactly("cases[2]");
        assertThat(problemPaths(edited(document -> caseAt(document, 2).put("enabled", false))))
                .containsExactly("cases[2].enabled");
        assertThat(problemPaths(edited(document -> caseAt(document, 2).remove("fallback"))))
                .containsExactly("cases[2].fallback");
        assertThat(problemPaths(edited(
                        document -> caseAt(document, 2).withArray("predicates").add(staff()))))
                .containsExactly("cases[2].predicates");
    }

    @Test
    void letsOnlyTheHostSayWhatIsBuiltIn() {
        assertThat(problemPaths(edited(document -> document.withArray("cases").remove(0))))
                .containsExactly("cases");
        assertThat(problemPaths(edited(document -> caseAt(document, 0).put("modelDetect", true))))
                .containsExactly("cases[0].modelDetect");
        assertThat(problemPaths(edited(
                        document -> caseAt(document, 1).withArray("predicates").add(staff()))))
                .containsExactly("cases[1].predicates");
        assertThat(problemPaths(with(custom("a")
                        .put("builtin", true)
                        .put("modelDetect", true)
                        .put("fallback", true))))
                .containsExactly("cases[2].builtin", "cases[2].modelDetect", "cases[2].fallback");
        assertThat(read(edited(document -> caseAt(document, 0).put("enabled", false)))
                        .cases()
                        .get(0)
                        .enabled())
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[]",
                "7",
                "{}",
                "{\"version\":1,\"cases\":{}}",
                "{\"version\":1,\"cases\":[null,3,{\"branches\":[[]]}]}"
            })
    void refusesOtherShapes(String json) {
        assertThat(problemPaths(Json.parse(json))).isNotEmpty();
    }

    @Test
    void stripsALaneFromAStoredDocument() {
        ObjectNode stored = with(custom("comment", channel("instagram")), custom("vip", text("gold")));
        RoutingConfig config = RoutingConfig.fromStoredJson(stored, RoutingHost.preset());

        assertThat(config.toJson()).isEqualTo(with(custom("vip", text("gold"))));
    }

    @Test
    void aStoredDocumentOutlivesAChangeOfTheHostsDeclaration() {
        RoutingHost later = RoutingHost.builder()
                .channel("sms")
                .builtIn("partner", "Partner", new RoutingPredicate.SlotPresent("contract"))
                .fallback("customer", "Customer")
                .build();

        RoutingConfig config = RoutingConfig.fromStoredJson(with(custom("vip", channel("whatsapp"))), later);

        assertThat(config.cases()).extracting(RoutingCase::key).containsExactly("vip", "partner", "customer");
        assertThat(config.compile().route(InboundMessage.of("sms", "hi")).caseKey())
                .isEqualTo("customer");
    }

    @Test
    void warnsOfWhatNoMessageCanReach() {
        ObjectNode document = with(
                custom("team", staff(), text("help")),
                custom("never", channel("instagram"), staff()),
                custom("off", text("price")).put("enabled", false),
                branch(branch(custom("refunds", text("REFUND")), "any", text("fund")), "late", slot("order")),
                custom("urgent", text("refund now", "Refunds"), slot("order")),
                custom("wider", text("refund", "price")));

        assertThat(read(document).warnings())
                .map(Problem::toString)
                .containsExactly(
                        "cases[2]: \"team\" is unreachable: its messages go to \"internal\" first",
                        "cases[3]: \"never\" is unreachable: its rule cannot hold on any channel",
                        "cases[5].branches[1]: \"late\" is unreachable: its messages go to \"any\" first",
                        "cases[6]: \"urgent\" is unreachable: its messages go to \"refunds\" first");
        assertThat(read(with(custom("a", channel("whatsapp")), custom("b", channel("instagram"))))
                        .warnings())
                .map(Problem::toString)
                .containsExactly("cases[4]: \"client\" is unreachable: its messages go to \"a\" or \"b\" first");
        assertThat(read(with()).warnings()).isEmpty();
    }

    @Test
    void refusesAHostWhoseOwnCasesAreWrong() {
        RoutingHost.Builder host = RoutingHost.builder()
                .channel("sms")
                .builtIn("team", "Team", new RoutingPredicate.ChannelIs("slack"))
                .fallback("rest", "Rest");
        assertThatThrownBy(host::build).hasMessageContaining("cases[0].predicates[0].channel");
    }

    private static ObjectNode edited(Consumer<ObjectNode> edit) {
        ObjectNode document = with();
        edit.accept(document);
        return document;
    }

    private static List<String> problemPaths(JsonNode document) {
        return catchThrowableOfType(InvalidInputException.class, () -> read(document)).problems().stream()
                .map(Problem::where)
                .toList();
    }
}
