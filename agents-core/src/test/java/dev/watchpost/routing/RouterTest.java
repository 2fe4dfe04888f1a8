package dev.watchpost.routing;

import static dev.watchpost.routing.Documents.branch;
import static dev.watchpost.routing.Documents.caseAt;
import static dev.watchpost.routing.Documents.channel;
import static dev.watchpost.routing.Documents.custom;
import static dev.watchpost.routing.Documents.router;
import static dev.watchpost.routing.Documents.slot;
import static dev.watchpost.routing.Documents.staff;
import static dev.watchpost.routing.Documents.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.routing.Route.PassedOver;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RouterTest {
    private final List<String> lookUps = new ArrayList<>();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            invoice     | INVOICE please  | true
            iptal       | İPTAL           | true
            IPTAL       | ıptal           | true
            iptal       | I\u0307PTAL     | true
            yes, cancel | Yes, cancel it  | true
            yes, cancel | yes             | false
            straße      | STRASSE         | true
            STRASSE     | Straẞe          | true
            οδος        | ΟΔΟΣΤΡΩΜΑ       | true
            ΟΔΟΣ        | οδος            | true
            café        | CAFE\u0301      | true
            cafe\u0301  | CAFÉ            | true
            cafe        | café            | false
            cafe        | cafe\u0301      | false
            café        | cafe            | false
            office      | oﬃce            | true
            a.c         | abc             | false
            (a+)+$      | 1 (A+)+$ 2      | true
            🚨          | help 🚨         | true
            can't log   | I can’t log in  | true
            can’t log   | I can't log in  | true
            can't       | canʼt           | true
            can't       | can´t           | true
            can't       | cant            | false
            say "stop"  | say „stop“      | true
            say «stop»  | say “stop”      | true
            log in      | log\u00A0in     | true
            log in      | log\u3000in     | true
            e-mail      | e\u2011mail     | true
            9–5         | open 9-5        | true
            -5          | \u22125         | true
            wait...     | wait…           | true
            1/2         | ½               | true
            refund      | ＲＥＦＵＮＤ    | true
            refund      | 𝐑𝐞𝐟𝐮𝐧𝐝          | true
            refund      | re\u00ADfu\u200Bnd | true
            cafe        | ｃａｆｅ\u200D\u0301 | false
            ガス        | ｶﾞｽ             | true
            カス        | ｶﾞｽ             | false
            ❤\uFE0F it  | I ❤ it          | true
            ㅠㅠ        | ㅋㅋㅠㅠ        | true
            سلام        | ﺳـــﻼﻡ          | true
            404         | خطأ ٤٠٤         | true
            \uFE0F      | anything        | false
            """)
    void matchesTheSameUnderEveryLocale(String keyword, String text, boolean matches) {
        Locale original = Locale.getDefault();
        try {
            for (String locale : List.of("tr-TR", "en-US", "lt-LT")) {
                Locale.setDefault(Locale.forLanguageTag(locale));
                assertThat(router(custom("hit", text(keyword)))
                                .route(InboundMessage.of("instagram", text))
                                .caseKey())
                        .isEqualTo(matches ? "hit" : "client");
            }
        } finally {
            Locale.setDefault(original);
        }
    }

    @Test
    void findsAKeywordAtEveryPlaceInALongText() {
        Router router = router(custom("hit", text("refund-me-now")));
        for (int length = 120; length < 160; length++) {
            for (int at = 0; at <= length; at++) {
                String text = "r".repeat(at) + "REFUND-ME-NOW" + "r".repeat(length - at);
                assertThat(router.route(InboundMessage.of("instagram", text)).caseKey())
                        .isEqualTo("hit");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Σ", "İ", "ß", "\u0301\u0323", "\uD800"})
    void getsThroughTextThatIsQuadraticForTheJdk(String piece) {
        InboundMessage message = InboundMessage.of("instagram", piece.repeat(200_000) + " Refund");
        assertThat(router(custom("hit", text("refund"))).route(message).caseKey())
                .isEqualTo("hit");
    }

    @Test
    void looksUpEachFactOnceForCasesAndBranchesTogether() {
        ObjectNode lead = branch(branch(custom("lead", slot("budget")), "a", staff()), "b", slot("budget"));
        Router router = router(custom("vip", slot("city")), custom("team", staff()), lead);

        assertThat(router.route(message("whatsapp", "hi")).branchKey()).contains("b");
        assertThat(lookUps).containsExactly("staff", "slots");

        lookUps.clear();
        assertThat(router.explain(message("whatsapp", "hi")).branchKey()).contains("b");
        assertThat(lookUps).containsExactly("staff", "slots");
    }

    @Test
    void looksUpNothingThatNoEnabledRuleNeedsOnThisChannel() {
        Router router = router(
                custom("off", slot("city")).put("enabled", false),
                custom("elsewhere", slot("city"), channel("whatsapp")),
                custom("team", slot("city"), staff()),
                custom("other-text", slot("city"), text("refund")));

        assertThat(router.route(message("instagram", "hi")).caseKey()).isEqualTo("client");
        assertThat(router.explain(message("instagram", "hi")).caseKey()).isEqualTo("client");
        assertThat(lookUps).isEmpty();
    }

    @Test
    void explainsWhyEachEarlierCaseAndBranchLost() {
        ObjectNode lead =
                branch(branch(custom("lead", text("price")), "local", slot("city")), "funded", slot("budget"));
        ObjectNode document = Documents.with(
                custom("off", text("price")),
                custom("team", staff()),
                custom("refunds", text("refund")),
                lead,
                custom("later", text("x")));
        caseAt(document, 2).put("enabled", false);

        Route route = Documents.read(document).compile().explain(message("instagram", "Price?"));

        assertThat(route.reason()).isEqualTo("the text contains \"price\"; then the slot budget is present");
        assertThat(route.passedOver())
                .extracting(PassedOver::caseKey, lost -> lost.branchKey().orElse(null), PassedOver::reason)
                .containsExactly(
                        tuple("internal", null, "the channel is not whatsapp"),
                        tuple("jobSeeker", null, "it is left to the model to recognise"),
                        tuple("off", null, "it is disabled"),
                        tuple("team", null, "the channel cannot identify staff"),
                        tuple("refunds", null, "the text contains none of the keywords"),
                        tuple("lead", "local", "the slot city is absent"));
    }

    @Test
    void allocatesNothingForAnAsciiMessage() {
        var threads = (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
        Set<String> slots = Set.of("budget");
        Router router = router(branch(custom("lead", text("price"), slot("budget")), "soon", text("today")));
        InboundMessage message =
                InboundMessage.of("whatsapp", "The PRICE today?").withSlotLookup(() -> slots);
        assertThat(router.route(message).branchKey()).contains("soon");

        int calls = 100_000;
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < calls; i++) {
            router.route(message);
        }
        assertThat((threads.getCurrentThreadAllocatedBytes() - before) / calls).isZero();
    }

    private InboundMessage message(String channel, String text) {
        return InboundMessage.of(channel, text)
                .withStaffLookup(() -> {
                    lookUps.add("staff");
                    return false;
                })
                .withSlotLookup(() -> {
                    lookUps.add("slots");
                    return Set.of("budget");
                });
    }
}
