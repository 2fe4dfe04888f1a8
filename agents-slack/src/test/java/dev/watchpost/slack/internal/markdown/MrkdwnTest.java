package dev.watchpost.slack.internal.markdown;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MrkdwnTest {
    static Stream<Arguments> conversions() {
        return Stream.of(
                Arguments.of("**bold**, *italic*, ~~gone~~, `a<b`", "*bold*, _italic_, ~gone~, `a&lt;b`"),
                Arguments.of("# Over **30** days\r\ntext", "*Over 30 days*\n\ntext"),
                Arguments.of("**two\nlines**", "*two*\n*lines*"),
                Arguments.of("- a\n  - b\n- c\n\n3. d\n4. e", "• a\n    • b\n• c\n\n3. d\n4. e"),
                Arguments.of("> a\n> > b", "> a\n> b"),
                Arguments.of("```sql\nSELECT 1 < 2\n```", "```\nSELECT 1 &lt; 2\n```"),
                Arguments.of(
                        "[**T-1** & co](https://desk.example/t?a=1&b=2)",
                        "<https://desk.example/t?a=1&b=2|T-1 &amp; co>"),
                Arguments.of("see https://desk.example/t?a=1&b=2.", "see <https://desk.example/t?a=1&b=2>."),
                Arguments.of(
                        "| Id | Age |\n|-|-|\n| [1](https://desk.example/1) | 12 |",
                        "*Id*  |  *Age*\n<https://desk.example/1|1>  |  12"),
                Arguments.of("<!channel> **now**", "&lt;!channel&gt; *now*"),
                Arguments.of("&lt;!here&gt; <@U01>", "&lt;!here&gt; &lt;@U01&gt;"),
                Arguments.of("[all](!channel) [you](@U01)", "all (!channel) you (@U01)"),
                Arguments.of("[x](<https://desk.example/\\>\\<!here|>)", "<https://desk.example/%3E%3C!here%7C|x>"),
                Arguments.of(
                        "[![chart](https://desk.example/c.png)](https://desk.example)", "<https://desk.example|chart>"),
                Arguments.of("snake_case_name and 2 * 3", "snake_case_name and 2 * 3"));
    }

    @ParameterizedTest
    @MethodSource("conversions")
    void converts(String markdown, String mrkdwn) {
        assertThat(Mrkdwn.sections(markdown)).containsExactly(mrkdwn);
    }

    /** In the expected text, ¦ stands for a zero-width space. */
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '§', textBlock = """
            **Backlog:**12                  => *Backlog:*¦12
            - **Open:**3, **Late:**4        => • *Open:*¦3, *Late:*¦4
            **A:**1**B:**2                  => *A:*¦1¦*B:*¦2
            **Backlog: **12                 => *Backlog:* 12
            **Backlog **is 12               => *Backlog* is 12
            1. ** Backlog ** is 12          => 1.  *Backlog*  is 12
            __Backlog:__12                  => *Backlog:*¦12
            *Note:*late                     => _Note:_¦late
            ***Total:***12                  => _*Total:*_¦12
            ~~(old)~~new                    => ~(old)~¦new
            over**$500**today               => over¦*$500*¦today
            **12**h                         => *12*¦h
            **50%**of them                  => *50%*¦of them
            **注意：**内容は**「重要」**です => *注意：*¦内容は¦*「重要」*¦です
            two `id`s                       => two `id`¦s
            **`id`**s                       => *`id`*¦s
            **[T-1](https://d.example)**is  => *<https://d.example|T-1>*¦is
            [**Open:**3](https://d.example) => <https://d.example|Open:3>
            **Done**: (**all**).            => *Done*: (*all*).
            `**Backlog:**12`                => `**Backlog:**12`
            2 ** 3 and 4 ** 5 is **big**    => 2 ** 3 and 4 ** 5 is *big*
            x**(a) + y**(b), 5*(a+b)*2      => x**(a) + y**(b), 5*(a+b)*2
            card ****1234, __init__ial      => card ****1234, __init__ial
            """)
    void showsEmphasisThatTouchesAWordOrASpace(String markdown, String mrkdwn) {
        assertThat(Mrkdwn.sections(markdown)).containsExactly(mrkdwn.replace('¦', '\u200B'));
    }

    @Test
    void codeKeepsLooseEmphasisAsTypedAndABreakTagBreaksTheLine() {
        assertThat(Mrkdwn.sections("```\n**a: **1\n```\none<br>two")).containsExactly("```\n**a: **1\n```\n\none\ntwo");
    }

    @ParameterizedTest
    @ValueSource(strings = {">", "- ", "*", "![", "**a _"})
    void deepNestingKeepsItsText(String opener) {
        String closer = opener.equals("![")
                ? "](u)"
                : new StringBuilder(opener).reverse().toString();

        assertThat(String.join("", Mrkdwn.sections(opener.repeat(10_000) + "core" + closer.repeat(10_000))))
                .contains("core");
    }

    @Test
    void aShortDigestStaysAsItIs() {
        assertThat(Digests.split("# Hi\r\n\r\n- a", 9_000)).containsExactly("# Hi\r\n\r\n- a");
    }

    @Test
    void aLongDigestIsSplitBetweenItemsAndNoPartEndsInAHeading() {
        String digest = IntStream.range(0, 3)
                .mapToObj(band ->
                        "## Band " + band + "\n\n" + lines(300, "%1$d. [Ticket %1$d](https://desk.example/%1$d) R&D"))
                .collect(Collectors.joining("\n\n"));

        List<String> parts = Digests.split(digest, 9_000);

        assertThat(parts)
                .hasSizeBetween(5, 9)
                .allSatisfy(part -> assertThat(part).endsWith("R&D"));
        assertThat(shownLines(parts)).isEqualTo(shownLines(List.of(digest)));
    }

    @Test
    void eachPartRepeatsATablesHeaderAndLinkDefinitions() {
        List<String> parts = Digests.split(
                "| Id | Link |\n|-|-|\n" + lines(600, "| %d | [desk] |") + "\n\n[desk]: https://desk.example", 9_000);

        assertThat(parts)
                .hasSizeGreaterThan(1)
                .allSatisfy(part -> assertThat(Mrkdwn.sections(part).get(0)).startsWith("*Id*  |  *Link*"));
        assertThat(shownLines(parts))
                .filteredOn(line -> line.endsWith("<https://desk.example|desk>"))
                .hasSize(600);
    }

    @Test
    void everySectionOfLongCodeIsFenced() {
        List<String> parts = Digests.split("```\n" + lines(2_000, "# line %d") + "\n```", 9_000);

        assertThat(parts.stream().flatMap(part -> Mrkdwn.sections(part).stream()))
                .allMatch(section -> section.startsWith("```\n") && section.endsWith("\n```"));
        assertThat(shownLines(parts))
                .filteredOn(line -> line.startsWith("# line"))
                .hasSize(2_000);
    }

    @Test
    void oneEndlessLineIsSplitBetweenWords() {
        List<String> parts = Digests.split("word ".repeat(10_000), 9_000);

        assertThat(parts).hasSizeGreaterThan(5);
        assertThat(String.join(" ", parts).split("\\s+")).hasSize(10_000).containsOnly("word");
    }

    private static String lines(int count, String format) {
        return IntStream.rangeClosed(1, count).mapToObj(format::formatted).collect(Collectors.joining("\n"));
    }

    private static List<String> shownLines(List<String> parts) {
        return parts.stream()
                .flatMap(part -> Mrkdwn.sections(part).stream())
                .flatMap(String::lines)
                .filter(line -> !line.isEmpty())
                .toList();
    }
}
