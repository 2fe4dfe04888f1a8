package dev.watchpost.it.guards;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.JsonLimits;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;
import net.jqwik.api.Tuple;

/** Damages sound inputs a word at a time, which reaches far deeper into a parser than random text does. */
class BadInputTest {
    private static final Pattern WORD = Pattern.compile("\"[^\"\n]*\"|[\\w.-]+|(?s:.)");
    private static final Pattern VALUE =
            Pattern.compile("(?<=[:,\\[] |\\[)(\"(?:[^\"\\\\\n]|\\\\.)*+\"|[\\w.-]++)(?!:)|(?<==)[\\w./-]++");

    /** These need a server or a database. */
    private static final EnumSet<Parser> SLOW = EnumSet.of(
            Parser.TICKET_LOG,
            Parser.MODEL_REPLY,
            Parser.NOTIFIER_ANSWER,
            Parser.SLACK_ENVELOPE,
            Parser.CONSOLE_REQUEST,
            Parser.SESSION_COOKIE);

    private static final List<String> AWKWARD = List.of(
            "",
            " ",
            "\n",
            "\t",
            "\r",
            "\0",
            "\uD800",
            "\u00A0",
            "\u2028",
            "\uFEFF",
            "🚨",
            "İ",
            "\u0301",
            "\\",
            "'",
            "\"",
            "`",
            "null",
            "true",
            "[]",
            "{}",
            "[[]]",
            "[null]",
            "{\"a\":{}}",
            "\"\"",
            "\" \"",
            "\"\\u0000\"",
            "\"\\ud800\"",
            "0",
            "-1",
            "0.5",
            "2147483647",
            "9223372036854775808",
            "1e99",
            "1e999999999",
            "\"1e-999999999\"",
            "3650d",
            "P9999999999999D",
            "24:00",
            "&a ",
            "*a",
            "!!x ",
            "? ",
            ": ",
            "- ",
            "#",
            "---",
            "|",
            ">",
            "%",
            "..",
            "/",
            ".",
            ",",
            ";",
            "(",
            ")",
            "{{",
            "}}",
            "--",
            "/*",
            "$$",
            "secrets",
            "sqlite_master",
            "DELETE",
            "<!here>",
            "<@U01>",
            "```",
            "*",
            "![",
            "](",
            "a".repeat(300),
            "9".repeat(300),
            "[".repeat(200),
            "{\"a\":".repeat(200));

    /** What an edit does to a word. The last two keep JSON well formed, and so get past its parser. */
    private enum Kind {
        INSERT,
        REPLACE,
        INSERT_IN_STRING,
        REPLACE_VALUE
    }

    private record Edit(int place, String text, Kind kind) {
        String applyTo(String input) {
            Pattern target = switch (kind) {
                case INSERT, REPLACE -> WORD;
                case INSERT_IN_STRING, REPLACE_VALUE -> VALUE;
            };
            List<MatchResult> words = target.matcher(input)
                    .results()
                    .filter(word -> !word.group().equals(" "))
                    .toList();
            if (words.isEmpty()) {
                return text + input;
            }
            MatchResult word = words.get(place % words.size());
            return input.substring(0, word.start()) + edited(word.group()) + input.substring(word.end());
        }

        private String edited(String word) {
            return switch (kind) {
                case INSERT -> text + word;
                case REPLACE -> text;
                case INSERT_IN_STRING -> {
                    JsonNode value = JsonLimits.parseReply(word);
                    String old = value.isTextual() ? value.asText() : word;
                    yield Json.write(place % 3 == 0 ? text + old : old + text);
                }
                case REPLACE_VALUE -> JsonLimits.parseReply(text).isMissingNode() ? Json.write(text) : text;
            };
        }
    }

    record Damaged(Parser parser, String input) {}

    @Provide
    Arbitrary<Damaged> damaged() {
        return damagedFor(EnumSet.complementOf(SLOW));
    }

    @Provide
    Arbitrary<Damaged> damagedForSlowParsers() {
        return damagedFor(SLOW);
    }

    private static Arbitrary<Damaged> damagedFor(Set<Parser> parsers) {
        return Arbitraries.oneOf(parsers.stream().map(BadInputTest::damagedFor).toList());
    }

    private static Arbitrary<Damaged> damagedFor(Parser parser) {
        List<String> examples = parser.examples();
        List<String> ownWords = WORD.matcher(String.join(" ", examples))
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
        Arbitrary<Edit> edit = Combinators.combine(
                        Arbitraries.randomValue(random -> random.nextInt(Integer.MAX_VALUE)),
                        Arbitraries.oneOf(Arbitraries.of(AWKWARD), Arbitraries.of(ownWords)),
                        Arbitraries.of(Kind.class))
                .as(Edit::new);
        return Combinators.combine(
                        Arbitraries.of(examples),
                        Arbitraries.frequency(Tuple.of(4, 1), Tuple.of(2, 2), Tuple.of(1, 3))
                                .flatMap(count -> edit.list().ofSize(count)))
                .as((example, edits) -> {
                    String input = example;
                    for (Edit each : edits) {
                        input = each.applyTo(input);
                    }
                    return new Damaged(parser, input);
                });
    }

    @Example
    void theExamplesAreSound() {
        EnumSet.complementOf(SLOW).forEach(BadInputTest::requireSoundExamples);
    }

    @Example
    @Tag("slow")
    void theSlowParsersExamplesAreSound() {
        SLOW.forEach(BadInputTest::requireSoundExamples);
    }

    private static void requireSoundExamples(Parser parser) {
        assertThat(parser.examples()).as("%s", parser).allMatch(parser::accepts);
    }

    @Example
    void aQueryPlanShowsATrespass() {
        assertThat(QueryPlans.trespasses("SELECT * FROM q_tickets WHERE id = ?"))
                .isEmpty();
        assertThat(QueryPlans.trespasses("SELECT * FROM secrets WHERE id = ?")).isNotEmpty();
        assertThat(QueryPlans.trespasses("DELETE FROM q_tickets")).isNotEmpty();
    }

    @Property(seed = "1", tries = 2_500)
    void anyInputIsTakenOrRefusedInOurOwnWords(@ForAll("damaged") Damaged damaged) {
        assertThatCode(() -> damaged.parser().accepts(damaged.input())).doesNotThrowAnyException();
    }

    @Tag("slow")
    @Property(seed = "1", tries = 1_000)
    void soIsAnyInputThatNeedsAServerOrADatabase(@ForAll("damagedForSlowParsers") Damaged damaged) {
        anyInputIsTakenOrRefusedInOurOwnWords(damaged);
    }
}
