package dev.watchpost.manual;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.testkit.LoopbackModelServer;
import dev.watchpost.testkit.LoopbackSlack;
import dev.watchpost.testkit.ScriptedModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Saves the tutorial's files, starts its program and types what it says. The outage lasts a real half minute. */
@Tag("slow")
class TutorialTest {
    private static final Pattern PROMPT = Pattern.compile("(?m)^> ");
    private static final String MARKED_PLACE = "// Steps 7 and 8 go here.";

    private final Page tutorial = Page.read(Page.ROOT.resolve("docs/tutorial.md"));

    @TempDir
    Path folder;

    @Test
    void goesAsWritten() throws Exception {
        save("schema.sql", blocks("sql").get(0));
        save("agents/triage.md", blocks("markdown").get(0));
        save("Desk.java", blocks("java").get(0));
        followTheTranscripts();

        save("agents/triage.md", blocks("markdown").get(1));
        addSlackAndAModel();
    }

    private void followTheTranscripts() throws Exception {
        List<String> exchanges = PROMPT.splitAsStream(String.join("", blocks("console")))
                .filter(exchange -> !exchange.isEmpty())
                .toList();
        assertThat(exchanges).contains("publish 42\n#support Urgent: Card declined\n");

        try (var desk = Terminal.start(folder, "Desk.java", Map.of())) {
            for (String exchange : exchanges) {
                List<String> lines = exchange.lines().toList();
                desk.type(lines.get(0));
                List<String> promised = lines.subList(1, lines.size());
                // A run's end and its message's delivery can come in either order.
                assertThat(withoutTimesAndIds(desk.nextLines(promised.size())))
                        .containsExactlyInAnyOrderElementsOf(withoutTimesAndIds(promised));
            }
            assertThat(desk.finish()).isEmpty();
        }
    }

    private void addSlackAndAModel() throws Exception {
        ScriptedModel script = ScriptedModel.of(
                call("pass_over", Map.of("subject", 44, "reason", "It is a test.")),
                say("Done."),
                call("alert_conversation", Map.of("conversationId", 45, "tag", "urgent", "title", "Frozen")),
                say("Done."));
        try (var model = LoopbackModelServer.start(script);
                var slack = LoopbackSlack.start()) {
            slack.addChannel("#support");
            // The one departure from the page: Slack's address.
            String notifier = "SlackNotifier.builder()";
            String program =
                    programWithAdditions().replace(notifier, notifier + ".baseUrl(\"" + slack.baseUrl() + "\")");
            assertThat(program).contains(slack.baseUrl());
            save("Desk.java", program);
            var environment = Map.of(
                    "SLACK_TOKEN", LoopbackSlack.TOKEN, "MODEL_URL", model.openAiUrl(), "MODEL_NAME", "scripted");

            try (var desk = Terminal.start(folder, "Desk.java", environment)) {
                blocks("text").get(0).lines().forEach(desk::type);
                assertThat(desk.finish()).anySatisfy(line -> assertThat(line).contains("declined", "It is a test."));
            }
            assertThat(slack.messages()).extracting(message -> message.title()).containsExactly("Frozen");
            assertThat(script.lastTurn().input()).contains("Account frozen");
        }
    }

    private String programWithAdditions() {
        List<String> code = blocks("java");
        List<String> added = code.stream().skip(1).flatMap(String::lines).toList();
        String imports =
                added.stream().filter(line -> line.startsWith("import ")).collect(joining("\n"));
        String statements =
                added.stream().filter(line -> !line.startsWith("import ")).collect(joining("\n"));
        return imports + "\n" + code.get(0).replace(MARKED_PLACE, statements);
    }

    private static List<String> withoutTimesAndIds(List<String> lines) {
        return lines.stream()
                .map(line -> line.replaceAll("([-\\d]{10}T)?\\d\\d:\\d\\d:\\d\\d[.\\d]*Z?", "TIME"))
                .map(line -> line.replaceAll("\\p{XDigit}{8}(…|\\p{XDigit}+)", "ID"))
                .toList();
    }

    private List<String> blocks(String kind) {
        return tutorial.blocks()
                .filter(block -> block.kind().equals(kind))
                .map(Page.Block::text)
                .toList();
    }

    private void save(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }
}
