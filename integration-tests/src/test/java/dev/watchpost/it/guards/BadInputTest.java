package dev.watchpost.it.guards;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Damages sound inputs a word at a time, which reaches far deeper into a parser than random text does. */
class BadInputTest {
    private static final Pattern WORD = Pattern.compile("\"[^\"\n]*\"|[\\w.-]+|(?s:.)");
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

    private record Edit(int place, String text, boolean replaces) {
        String applyTo(String input) {
            List<MatchResult> words = WORD.matcher(input)
                    .results()
                    .filter(word -> !word.group().equals(" "))
                    .toList();
            if (words.isEmpty()) {
                return text;
            }
            MatchResult word = words.get(place % words.size());
            return input.substring(0, word.start()) + text + input.substring(replaces ? word.end() : word.start());
        }
    }

    record Damaged(Parser parser, String input) {}

    @Provide
    Arbitrary<Damaged> damaged() {
        return Arbitraries.oneOf(
                List.of(Parser.values()).stream().map(BadInputTest::damagedFor).toList());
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
                        Arbitraries.of(true, false))
                .as(Edit::new);
        return Combinators.combine(
                        Arbitraries.of(examples), edit.list().ofMinSize(1).ofMaxSize(3))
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
        for (Parser parser : Parser.values()) {
            assertThat(parser.examples()).as("%s", parser).allMatch(parser::accepts);
        }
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
}
