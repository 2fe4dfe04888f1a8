package dev.watchpost.slack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.alert.Button;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notification.Kind;
import dev.watchpost.alert.SendResult;
import dev.watchpost.alert.Severity;
import dev.watchpost.internal.Json;
import dev.watchpost.slack.internal.markdown.Mrkdwn;
import dev.watchpost.testkit.SlackMessage;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SlackLayoutTest extends SlackTestBase {
    @Test
    void anAlertShowsEveryPartAndIsRewrittenWhenResolved() {
        Notification.Builder alert = alert().tag("auditor/stale-10bd")
                .subject("42")
                .body("No reply yet.")
                .link(URI.create("https://desk.example/42"))
                .details(Map.of("Status", "open"))
                .buttons(List.of(Button.RESOLVE, Button.ASSIGN));
        String id = send(alert);
        assertThat(last().texts())
                .containsExactly(
                        "Stale ticket",
                        "Type: Stale 10bd",
                        "No reply yet.",
                        "View",
                        "Resolve",
                        "Assign to…",
                        "Ticket 42  ·  Status: open");

        notifier.update(
                id,
                alert.buttons(List.of())
                        .assignee("U02")
                        .verdict("Resolved", "U01")
                        .build());
        assertThat(slack.messages()).hasSize(1);
        assertThat(last().texts())
                .containsExactly(
                        "Stale ticket",
                        "Type: Stale 10bd",
                        "No reply yet.",
                        "Assigned to <@U02>",
                        "*Resolved* by <@U01>",
                        "View",
                        "Ticket 42  ·  Status: open");
    }

    @Test
    void theOtherKindsSayWhatTheyAre() {
        assertThat(shown(message(Kind.APPROVAL, "#alerts")
                                .title("Send mail?")
                                .buttons(List.of(Button.APPROVE, Button.REJECT)))
                        .texts())
                .containsExactly("Send mail?", "Approval request", "Approve", "Reject");
        assertThat(shown(message(Kind.NOTICE, "#alerts")
                                .title("Silent\ntrigger")
                                .body("**as typed**"))
                        .texts())
                .containsExactly("Silent trigger", "Watchpost notice", "**as typed**");
        assertThat(shown(message(Kind.MESSAGE, "#alerts").body("**bold**")).texts())
                .containsExactly("*bold*");
        assertThat(notifier.send(message(Kind.MESSAGE, "#alerts").body(" \n").build()))
                .isEqualTo(new SendResult.Rejected("the message has nothing to show"));
    }

    @Test
    void aLongTitleIsCutAndALongSummaryIsKeptWhole() {
        String summary = "R&D 🚨".repeat(700);
        SlackMessage message =
                shown(alert().title("a".repeat(149) + "🚨".repeat(10)).body(summary));

        assertThat(message.title()).isEqualTo("a".repeat(149) + "…");
        assertThat(message.texts()).hasSize(3);
        assertThat(message.texts().get(1) + " " + message.texts().get(2)).isEqualTo(summary);
    }

    @ParameterizedTest
    @ValueSource(strings = {"🚨", "👩‍👩‍👧", "🇩🇪", "e\u0301", "&"})
    void nothingIsCutInHalf(String unit) {
        for (int shift = 0; shift < 8; shift++) {
            SlackMessage message = shown(alert().title("a".repeat(shift) + unit.repeat(600)));

            assertThat(message.title().replace(unit, "")).isEqualTo("a".repeat(shift) + "…");
            assertThat(message.json().path("text").asText().replace(Mrkdwn.escape(unit), ""))
                    .isEqualTo("a".repeat(shift) + "…");
        }
    }

    @Test
    void textIsShownAsTypedAndPingsNobody() {
        String typed = "wait < 5 & <!channel> @here <@U01>";
        String link = "https://desk.example/t?a=1&b=2";
        SlackMessage message = shown(alert().title(typed)
                .body(typed)
                .tag("a/" + typed)
                .subject(typed)
                .details(Map.of(typed, typed))
                .assignee(typed)
                .verdict(typed, typed)
                .link(URI.create(link)));

        assertThat(message.mentions()).isEmpty();
        assertThat(message.json().at("/blocks/2/text"))
                .isEqualTo(Json.tree(Map.of("type", "plain_text", "text", typed, "emoji", false)));
        assertThat(message.json().path("text").asText())
                .isEqualTo("wait &lt; 5 &amp; &lt;!channel&gt; @here &lt;@U01&gt;");
        assertThat(message.json().findValuesAsText("url")).containsExactly(link);
    }

    @ParameterizedTest
    @EnumSource
    void oversizedPartsStillArrive(Kind kind) {
        String huge = "<&> ".repeat(20_000);
        Notification.Builder message = message(kind, "#alerts")
                .title(huge)
                .body(huge)
                .tag(huge)
                .subject(huge)
                .assignee(huge)
                .verdict(huge, huge)
                .link(URI.create("https://desk.example/" + "x".repeat(3_000)))
                .buttons(List.of(Button.RESOLVE, Button.RESOLVE))
                .details(IntStream.range(0, 50).boxed().collect(Collectors.toMap(Object::toString, i -> huge)));

        String id = send(message);

        assertThat(last().texts())
                .contains("… The rest was too long for Slack.", "Resolve")
                .doesNotContain("View");
        assertThat(notifier.update(id, message.build())).isEqualTo(new SendResult.Sent(id));
    }

    @Test
    void whatIsNotTextBecomesAReplacementCharacter() {
        assertThat(shown(alert().title("a\uD800b🚨")).title()).isEqualTo("a\uFFFDb🚨");
    }

    @Test
    void anyMarkdownIsDeliveredWholeWithinLimitsAndWithoutMentions() {
        List<String> fragments = List.of(
                "\n",
                "\n\n",
                "\r\n",
                "# ",
                "- ",
                "1. ",
                "> ",
                "    ",
                "```\n",
                "`",
                "**",
                "_",
                "~~",
                "[",
                "](",
                ")",
                "![",
                "<",
                ">",
                "&",
                "&lt;",
                "|",
                "\n\n| a | b |\n|-|-|\n",
                "\n\n[r]: https://desk.example\n",
                "[r]",
                "<!channel>",
                "<@U01>",
                "!here",
                "https://desk.example/?a=1&b=2",
                "🚨",
                " word ",
                "long ".repeat(120));
        Random random = new Random(11);
        for (int round = 0; round < 15; round++) {
            String markdown = "Digest "
                    + random.ints(random.nextInt(1_500), 0, fragments.size())
                            .mapToObj(fragments::get)
                            .collect(Collectors.joining());
            for (String part : notifier.split(markdown)) {
                SlackMessage message = shown(message(Kind.MESSAGE, "#alerts").body(part));

                assertThat(message.mentions()).isEmpty();
                assertThat(message.texts()).doesNotContain("… The rest was too long for Slack.");
            }
        }
    }

    @Test
    void aSeverityOtherThanTheDefaultShowsOnTheLockScreenToo() {
        SlackMessage message = shown(alert().tag("watcher/stale").severity(Severity.CRITICAL));

        assertThat(message.texts()).contains("Critical · Type: Stale");
        assertThat(message.json().path("text").asText()).isEqualTo("Critical · Stale ticket");
    }

    @Test
    void theConsoleIsALinkOfItsOwn() {
        SlackMessage message = shown(alert().link(URI.create("https://desk.example/1"))
                .consoleLink(URI.create("https://ops.example/#/approvals")));

        assertThat(message.texts()).containsSubsequence("View", "Open in console");
        assertThat(message.json().findValuesAsText("url"))
                .containsExactly("https://desk.example/1", "https://ops.example/#/approvals");
    }
}
