package dev.watchpost.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.trigger.Condition;
import dev.watchpost.trigger.Trigger;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class AgentFilesTest {
    private static final String MINIMAL = "---\n---\nLook.";
    private static final String WATCHER = """
            ---
            name: Ownership Watcher
            status: shadow                  # active | shadow | paused
            channel: "#cs-quality-alerts"
            triggers:
              - event: ticket_updated
                subject: ticket.id
                where: {ticket.status: [open, pending]}
                debounce: 60s
              - cron: "0 9 * * 1-5"
                zone: America/New_York
                missed: run-once
            tools: [query_data, alert_conversation]
            flags: [late]
            limits: {model_calls: 12, time: 5m}
            watch:
              - tag: three-plus-agents
                title: "Multi-agent ticket (3+): {title}"
                sql: |
                  SELECT c.id AS subject, c.title
                  FROM q_conversations c WHERE {{subject c.id}}
            ---
            Alert on busy tickets.

            ---
            Be brief.
            """;

    private static final AgentDefinition EXPECTED = AgentDefinition.builder("watcher")
            .name("Ownership Watcher")
            .status(AgentStatus.SHADOW)
            .channel("#cs-quality-alerts")
            .triggers(
                    Trigger.event("ticket_updated")
                            .withSubject("ticket.id")
                            .withCondition(Condition.of(Map.of("ticket.status", List.of("open", "pending"))))
                            .withDebounce(Duration.ofMinutes(1)),
                    Trigger.cron("0 9 * * 1-5", ZoneId.of("America/New_York")))
            .tools("query_data", "alert_conversation")
            .flags("late")
            .limits(Limits.defaults().withModelCalls(12).withTime(Duration.ofMinutes(5)))
            .watch(WatchQuery.of(
                            "three-plus-agents",
                            "SELECT c.id AS subject, c.title\nFROM q_conversations c WHERE {{subject c.id}}")
                    .withTitle("Multi-agent ticket (3+): {title}"))
            .instructions("Alert on busy tickets.\n\n---\nBe brief.")
            .build();

    @TempDir
    Path folder;

    static Stream<Named<String>> savedForms() {
        return Stream.of(
                Named.of("clean", WATCHER),
                Named.of("byte-order mark", "\uFEFF" + WATCHER),
                Named.of("CRLF", WATCHER.replace("\n", "\r\n")),
                Named.of("trailing spaces", WATCHER.replace("\n", " \n")),
                Named.of("CR", WATCHER.replace("\n", "\r")),
                Named.of("blank lines around", "\n \n" + WATCHER + "\n\n"),
                Named.of(
                        "spaces after the fences",
                        WATCHER.replace("---\nname", "--- \t\nname").replace("---\nAlert", "---  \nAlert")),
                Named.of(
                        "letter case",
                        WATCHER.replace("status: shadow", "Status: SHADOW")
                                .replace("model_calls", "modelCalls")
                                .replace("America/New_York", "america/new york")),
                Named.of(
                        "tabs between words",
                        WATCHER.replace("channel: ", "channel:\t")
                                .replace("shadow  ", "shadow\t")
                                .replace("[late]", "[late]\t")),
                Named.of(
                        "no brackets",
                        WATCHER.replace("[late]", "late")
                                .replace("[query_data, alert_conversation]", "query_data, alert_conversation")),
                Named.of("a single watch query", WATCHER.replace("  - tag:", "    tag:")),
                Named.of("other durations", WATCHER.replace("60s", "1 min").replace("5m", "PT5M")),
                Named.of("its own namespace", WATCHER.replace("tag: ", "tag: watcher/")));
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void readsAFileAsPeopleSaveIt(String text) throws IOException {
        assertThat(AgentFiles.load(Files.writeString(folder.resolve("watcher.md"), text)))
                .containsExactly(EXPECTED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "#cs-quality-alerts" | #cs-quality-alerts | 4: channel: YAML reads '#cs-quality-alerts' as the start of a comment; put the value in quotes
            status: shadow       | status: shadw      | 3: status: unknown value 'shadw'; did you mean 'shadow'?
            debounce: 60s        | debounce: 60       | 9: triggers[0].debounce: 60 has no unit; write 60s for seconds or 60m for minutes
            debounce: 60s        | debounse: 60s      | 9: triggers[0].debounse: unknown key; did you mean 'debounce'?
            [open, pending]      | []                 | 8: triggers[0].where.ticket.status: is empty, so nothing could match it
            America/New_York     | America/New_Yrok   | 11: triggers[1].zone: 'America/New_Yrok' is not a time zone such as America/New_York
            0 9 * * 1-5          | 0 0 30 2 *         | 10: triggers[1].cron: '0 0 30 2 *' never fires: none of its months has such a day
            model_calls: 12      | model_calls: 0     | 15: limits.model_calls: must be at least 1
            tag: three           | tag: other/three   | 17: watch[0].tag: 'other/three-plus-agents' is in another agent's namespace; write just 'three-plus-agents'
            {{subject c.id}}     | 1=1                | 19: watch[0].sql: needs {{subject column}} in its WHERE clause, as in {{subject c.id}}, or every event would scan every subject
            flags: [late]        | instructions: Look | 14: instructions: belong below the front matter, as the body of the file
            """)
    void namesTheLineAndCauseOfOneMistake(String right, String wrong, String message) {
        assertThatThrownBy(() -> AgentFiles.parse("watcher.md", WATCHER.replace(right, wrong)))
                .hasMessage("watcher.md:" + message);
    }

    @Test
    void refusesAFileWithoutBothParts() {
        assertThatThrownBy(() -> AgentFiles.parse("a.md", " \n")).hasMessage("a.md: is empty");
        assertThatThrownBy(() -> AgentFiles.parse("a.md", "\n# Title\n" + MINIMAL))
                .hasMessageStartingWith("a.md:2: must start with front matter");
        assertThatThrownBy(() -> AgentFiles.parse("a.md", "---\nname: a\nLook."))
                .hasMessageContaining("never ends");
        assertThatThrownBy(() -> AgentFiles.parse("a.md", "---\nname: a\n---\n"))
                .hasMessageContaining("has no instructions");
    }

    @Test
    void tellsAMisspeltKindOfTrigger() {
        assertThatThrownBy(() -> AgentFiles.parse("a.md", "---\ntriggers:\n  - evnt: e\n    debounce: 1m\n---\nLook."))
                .hasMessage(
                        "a.md:3: triggers[0]: needs 'event' or 'cron'\na.md:3: triggers[0].evnt: unknown key; did you mean 'event'?");
    }

    @Test
    void takesTheSlugFromTheIdOrElseTheFileName() {
        assertThat(AgentFiles.parse("agents/auditor.MD", MINIMAL).slug()).isEqualTo("auditor");
        assertThat(AgentFiles.parse("My Agent.md", "---\nid: mine\n---\nLook.").slug())
                .isEqualTo("mine");
        assertThatThrownBy(() -> AgentFiles.parse("My Agent.md", MINIMAL))
                .hasMessageContaining("the file's name 'My Agent' must be");
    }

    @Test
    void loadsTheTopLevelOfAFolderInAJar() throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(folder.resolve("agents.jar"), Map.of("create", "true"))) {
            Path agents =
                    Files.createDirectories(jar.getPath("agents/drafts.md")).getParent();
            Files.writeString(agents.resolve("a.md"), "---\nid: z\n---\nLook.");
            Files.writeString(agents.resolve("b.md"), MINIMAL);
            for (String other : List.of("ReadMe.md", "._b.md", "notes.txt", "drafts.md/c.md")) {
                Files.writeString(agents.resolve(other), "not an agent");
            }
            assertThat(AgentFiles.load(agents))
                    .extracting(AgentDefinition::slug)
                    .containsExactly("b", "z");
        }
    }

    @Test
    void reportsTheProblemsOfAllFilesAtOnce() throws IOException {
        Files.writeString(folder.resolve("a.md"), MINIMAL);
        Files.writeString(folder.resolve("b.md"), "---\nid: a\n---\nLook.");
        Files.writeString(folder.resolve("c.md"), "---\nnmae: c\n---\nLook.");
        Files.writeString(folder.resolve("d.md"), MINIMAL, StandardCharsets.UTF_16);
        assertThatThrownBy(() -> AgentFiles.load(folder)).hasMessage("""
                b.md: the id 'a' is also that of a.md
                c.md:2: nmae: unknown key; did you mean 'name'?
                d.md: is not UTF-8 text; save it as UTF-8""");
    }

    @Test
    void refusesAPlaceWithoutAgents() {
        assertThatThrownBy(() -> AgentFiles.load(folder)).hasMessageContaining("has no agent files");
        assertThatThrownBy(() -> AgentFiles.load(folder.resolve("gone")))
                .hasMessageContaining("no such file or folder");
    }
}
