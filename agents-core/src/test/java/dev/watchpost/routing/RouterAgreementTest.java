package dev.watchpost.routing;

import static dev.watchpost.routing.Documents.branch;
import static dev.watchpost.routing.Documents.caseAt;
import static dev.watchpost.routing.Documents.channel;
import static dev.watchpost.routing.Documents.custom;
import static dev.watchpost.routing.Documents.slot;
import static dev.watchpost.routing.Documents.staff;
import static dev.watchpost.routing.Documents.text;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.testsupport.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RouterAgreementTest {
    /** Few enough that keywords meet by chance, and chosen to be awkward to fold. */
    private static final List<String> AWKWARD = List.of(
            "a",
            "A",
            "b",
            "s",
            "S",
            "ß",
            "ẞ",
            "ſ",
            "i",
            "I",
            "ı",
            "İ",
            "e",
            "é",
            "É",
            "e\u0301",
            "\u0301",
            "\u0307",
            "\u0323",
            "σ",
            "ς",
            "Σ",
            "ᾳ",
            "\u0345",
            "ΐ",
            "ﬁ",
            "f",
            "k",
            "\u212A",
            "\u212B",
            "å",
            "한",
            "하",
            "\u1112\u1161",
            "\u11AB",
            "ا",
            "أ",
            "\u0654",
            "\u064B",
            "𐐀",
            "𐐨",
            "🚨",
            "中",
            "\uFFFF",
            "'",
            "’",
            "ｅ",
            "…",
            "カ",
            "ｶ\uFF9E",
            "a\u200B",
            "\u00ADb",
            ".",
            "*");

    private static final List<String> SIMPLE = List.of("a", "A", "b", "c", "İ", "ı", "Σ", "ς", "中", "\u212A", "k");
    private static final List<String> CHANNELS = List.of("whatsapp", "instagram", "sms");
    private static final List<String> SLOTS = List.of("budget", "city");

    @Property(tries = 250, seed = "5")
    void agreesOnGeneratedDocumentsAndText(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> letters = random.nextBoolean() ? AWKWARD : SIMPLE;
        ObjectNode document = document(random, () -> "x".repeat(random.nextInt(9) / 8) + word(random, letters, 1, 5));
        RoutingConfig config = Documents.read(document);
        Router router = config.compile();
        ReferenceRouter reference = new ReferenceRouter(document);
        String warnings = config.warnings().toString();

        for (int i = 0; i < 30; i++) {
            InboundMessage message = message(random, word(random, letters, 0, i % 3 == 0 ? 300 : 25));
            Route route = assertAgrees(router, reference, message);
            if (config.host().channels().contains(message.channel())) {
                assertThat(warnings).doesNotContain('"' + route.caseKey() + "\" is unreachable");
                assertThat(warnings).doesNotContain('"' + route.branchKey().orElse(null) + "\" is unreachable");
            }
        }
    }

    @Property(tries = 300, seed = "6")
    void bothFormsOfTheScannerFindWhatContainsFinds(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> letters = random.nextBoolean() ? AWKWARD : SIMPLE;

        List<List<String>> lists = Stream.generate(() -> Stream.generate(() -> word(random, letters, 1, 7))
                        .limit(random.nextInt(1, 4))
                        .toList())
                .limit(random.nextInt(1, KeywordScanner.MAX_LISTS + 1))
                .toList();
        KeywordScanner dense = KeywordScanner.of(lists, Integer.MAX_VALUE);
        KeywordScanner sparse = KeywordScanner.of(lists, 0);
        assertThat(dense).isInstanceOf(DenseScanner.class);
        assertThat(sparse).isInstanceOf(SparseScanner.class);

        for (int i = 0; i < 5; i++) {
            String text = word(random, letters, 0, i % 2 == 0 ? 400 : 40);
            String folded = ReferenceRouter.fold(text);
            long expected = IntStream.range(0, lists.size())
                    .filter(list ->
                            lists.get(list).stream().map(ReferenceRouter::fold).anyMatch(folded::contains))
                    .mapToLong(list -> 1L << list)
                    .sum();
            assertThat(dense.scan(text, KeywordScanner.NEVER_ENOUGH)).isEqualTo(expected);
            assertThat(sparse.scan(text, KeywordScanner.NEVER_ENOUGH)).isEqualTo(expected);

            long enough = random.ints(2, 0, lists.size())
                    .distinct()
                    .mapToLong(list -> 1L << list)
                    .sum();
            long found = dense.scan(text, enough);
            assertThat(found & ~expected).isZero();
            assertThat(found).isEqualTo((expected & enough) == enough ? found | enough : expected);
        }
    }

    /** Puts a keyword at every place of both halves, with and without something that unmakes its last letter. */
    @ParameterizedTest
    @ValueSource(strings = {"", "\u0301", "\u200B\u0301", "\u200B", "ß", "中"})
    void stopsEarlyOnlyAtATrueMatch(String ending) {
        ObjectNode[] cases = {
            custom("first", text("the old cafe")), custom("second", text("the old café")), custom("third", text("."))
        };
        Router router = Documents.router(cases);
        ReferenceRouter reference = new ReferenceRouter(Documents.with(cases));
        for (int length : List.of(0, 1, 2, 3, 20, 21)) {
            for (int before = 0; before <= length; before++) {
                String text = ".".repeat(before) + "THE OLD CAFE" + ending + ".".repeat(length - before);
                assertAgrees(router, reference, InboundMessage.of("sms", text));
            }
        }
    }

    /** Few keywords, so that rules repeat, share bits out of order, and fail on a look-up after their text has held. */
    @Property(tries = 150, seed = "8")
    void skipsOnlyRulesThatCannotHold(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> letters = List.of("a", "b", "c", "d", "e", "f");
        ObjectNode document = document(random, () -> pick(random, letters));
        Router router = Documents.read(document).compile();
        ReferenceRouter reference = new ReferenceRouter(document);
        for (int i = 0; i < 30; i++) {
            assertAgrees(router, reference, message(random, word(random, letters, 0, 4)));
        }
    }

    @Test
    void everyCodePointFoldsAsTheReferenceDoesAndThenStaysPut() {
        IntStream disagreeing = IntStream.range(0, 0x1F000).filter(point -> {
            String text = "e" + Character.toString(point);
            String folded = Folding.fold(text);
            return !folded.equals(ReferenceRouter.fold(text))
                    || !Folding.fold(folded).equals(folded);
        });
        assertThat(disagreeing.mapToObj(Integer::toHexString)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"banking77-test", "arbanking77-msa-test", "xsid-tr", "xsid-de", "ha-intents-el"})
    void agreesOnEveryLineOfRealMessages(String file) throws IOException {
        List<String> lines = Files.readAllLines(SharedData.path("messages/" + file + ".csv"));
        List<String> words = lines.stream()
                .flatMap(Pattern.compile("[^\\p{L}\\p{M}]+")::splitAsStream)
                .filter(word -> word.length() > 3)
                .distinct()
                .toList();
        Random random = new Random(7);
        Supplier<String> keyword = () -> pick(random, words).toUpperCase(Locale.forLanguageTag("tr"));
        ObjectNode[] cases = IntStream.range(0, 17)
                .mapToObj(i -> branch(custom("c" + i, keywords(12, keyword)), "b", keywords(12, keyword)))
                .toArray(ObjectNode[]::new);
        Router router = Documents.router(cases);
        ReferenceRouter reference = new ReferenceRouter(Documents.with(cases));

        Set<String> reached = new HashSet<>();
        for (String line : lines) {
            InboundMessage message = message(random, line);
            Route route = router.route(message);
            assertThat(keys(route)).as(line).isEqualTo(reference.route(message));
            reached.add(route.caseKey());
        }
        assertThat(reached).hasSizeGreaterThan(12);
    }

    private static Route assertAgrees(Router router, ReferenceRouter reference, InboundMessage message) {
        Route route = router.route(message);
        assertThat(keys(route)).as(message.text()).isEqualTo(reference.route(message));
        assertThat(keys(router.explain(message))).isEqualTo(keys(route));
        return route;
    }

    private static String keys(Route route) {
        return route.caseKey() + "/" + route.branchKey().orElse(null);
    }

    private static ObjectNode document(Random random, Supplier<String> keyword) {
        int longestRule = random.nextBoolean() ? 2 : 8;
        ObjectNode document = Documents.with(IntStream.range(0, random.nextInt(18))
                .mapToObj(i -> custom("c" + i, rule(random, longestRule, keyword)))
                .toArray(ObjectNode[]::new));
        int cases = document.get("cases").size();
        for (int i = 0; i < cases; i++) {
            ObjectNode each = caseAt(document, i).put("enabled", i == cases - 1 || random.nextInt(6) > 0);
            for (int b = random.nextInt(-6, 9); b > 0; b--) {
                branch(each, "b" + i + "-" + b, rule(random, longestRule, keyword));
            }
        }
        return document;
    }

    private static ObjectNode[] rule(Random random, int longest, Supplier<String> keyword) {
        return Stream.generate(() -> switch (random.nextInt(6 * longest)) {
                    case 0 -> staff();
                    case 1 -> channel(CHANNELS.get(random.nextInt(2)));
                    case 2 -> slot(pick(random, SLOTS));
                    default -> keywords(random.nextInt(1, longest + 2), keyword);
                })
                .limit(random.nextInt(longest / 2, longest + 1))
                .toArray(ObjectNode[]::new);
    }

    private static ObjectNode keywords(int count, Supplier<String> keyword) {
        return text(Stream.generate(keyword).limit(count).toArray(String[]::new));
    }

    private static InboundMessage message(Random random, String text) {
        boolean staff = random.nextInt(4) == 0;
        Set<String> slots = SLOTS.stream().filter(slot -> random.nextBoolean()).collect(Collectors.toSet());
        return InboundMessage.of(pick(random, CHANNELS), text)
                .withStaffLookup(() -> staff)
                .withSlotLookup(() -> slots);
    }

    private static String word(Random random, List<String> letters, int shortest, int longest) {
        return Stream.generate(() -> pick(random, letters))
                .limit(random.nextInt(shortest, longest + 1))
                .collect(Collectors.joining());
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
