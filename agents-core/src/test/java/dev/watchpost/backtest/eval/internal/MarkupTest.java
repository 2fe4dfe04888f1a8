package dev.watchpost.backtest.eval.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MarkupTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "*bold*, _it_ and ~gone~", "**bold** and **more *so***", "* a bullet\n* two\n***",
                        "2 * 3, snake_case, ~5 days",
                "`a*b` and ```\n_x\n```", "<https://a.test/x_y|one> [two](https://a.test/(b))", "*Done.*, \\*literal",
                        "wait < 5 & > 2",
                "see https://a.test/_x_y"
            })
    void soundMrkdwnPasses(String text) {
        assertThat(Markup.mrkdwnFaults(text)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "**bold; emphasis",
                "**bold*; emphasis",
                "an _aside; emphasis",
                "```sql; code",
                "[a](https://a.test; link",
                "<https://a.test|a; link",
                "one<br>two; HTML"
            })
    void brokenMrkdwnIsNamed(String text, String fault) {
        assertThat(Markup.mrkdwnFaults(text)).singleElement().asString().contains(fault);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "<!DOCTYPE html><ul><li>a<li>b &lt 5<br></UL><!-- <b> --><a title='>'>c</a>; ``",
                "<b><i>a</b></i>; </b> is out of place",
                "<div><p>a; <div> is left open",
                "<a href=\"x>a</a>; the tag <a does not end",
                "a</b>; </b> is out of place",
                "**plain**; has no HTML"
            })
    void htmlMustNest(String text, String fault) {
        assertThat(String.join("", Markup.htmlFaults(text))).isEqualTo(fault);
    }

    @Test
    void idsMustBeLinksThatResolve() {
        String text =
                "[INC1](https://desk.test/1) <https://desk.test/2|INC2> <a href=\"https://desk.test/3?a=1&amp;b=2\">INC3</a> "
                        + "https://desk.test/INC4. INC5 [six](INC6) [seven](https://elsewhere.test/7)";

        assertThat(Links.faults(
                        text, Pattern.compile("INC\\d+"), link -> link.getHost().equals("desk.test")))
                .containsExactly(
                        "the link 'INC6' does not resolve",
                        "the link 'https://elsewhere.test/7' does not resolve",
                        "INC5 is not a link");
    }

    @Test
    void aSectionIsAHeadingAndNotAMention() {
        String text =
                "## Overdue\r\n:warning: *At risk* (2)\n<p>x</p><h2>Done</h2>\n* Waiting is a bullet\n**One** and **Later**";

        assertThat(Outline.missing(text, List.of("overdue", "At Risk", "Done", "Waiting", "Later")))
                .containsExactly("no section 'Waiting'", "no section 'Later'");
    }
}
