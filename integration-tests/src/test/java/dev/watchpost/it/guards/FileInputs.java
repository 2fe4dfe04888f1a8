package dev.watchpost.it.guards;

import static dev.watchpost.it.guards.Refusals.stored;
import static dev.watchpost.it.guards.Refusals.unlessRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.backtest.eval.EvalSet;
import dev.watchpost.demo.log.Mapping;
import dev.watchpost.demo.log.TicketEvent;
import dev.watchpost.demo.log.TicketLog;
import dev.watchpost.feedback.internal.RatedCases;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.document.YamlWriter;
import dev.watchpost.skill.internal.SkillFile;
import dev.watchpost.trigger.Condition;
import dev.watchpost.workflow.WorkflowDefinition;
import dev.watchpost.workflow.WorkflowFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What must hold of any file that a user writes or exports. */
final class FileInputs {
    private FileInputs() {}

    static boolean agent(String input) {
        Optional<AgentDefinition> read = unlessRefused(() -> AgentFiles.parse("agent.md", input));
        read.ifPresent(agent ->
                assertThat(AgentDefinition.fromJson(stored(agent.toJson()))).isEqualTo(agent));
        return read.isPresent();
    }

    /** The console shows a workflow as text, and saving that text unchanged must change nothing. */
    static boolean workflow(String input) {
        Optional<WorkflowDefinition> read = unlessRefused(() -> WorkflowFiles.parse("flow.yaml", input));
        read.ifPresent(flow -> {
            assertThat(WorkflowDefinition.fromJson(stored(flow.toJson()))).isEqualTo(flow);
            assertThat(WorkflowFiles.parse("flow.yaml", YamlWriter.write(flow.toJson()))
                            .toJson())
                    .isEqualTo(flow.toJson());
        });
        return read.isPresent();
    }

    static boolean skill(String input) {
        return unlessRefused(() -> SkillFile.parse("joins", input, warning -> {}))
                .isPresent();
    }

    static boolean condition(String input) {
        Optional<Condition> read = unlessRefused(() -> Condition.of(Json.parse(input)));
        read.ifPresent(condition -> {
            JsonNode payload = Json.parse(input); // It has the very paths that the condition names.
            assertThat(condition.matches(payload))
                    .isEqualTo(condition.whyNot(payload).isEmpty());
            assertThat(Condition.of(stored(condition.toJson()))).isEqualTo(condition);
        });
        return read.isPresent();
    }

    static boolean evalCase(String input) {
        Optional<EvalSet> read = unlessRefused(() -> EvalSet.of(List.of(Json.parse(input))));
        read.ifPresent(set -> assertThat(
                        EvalSet.of(List.of(stored(set.cases().get(0)))).cases())
                .hasSize(1));
        return read.flatMap(set ->
                        unlessRefused(() -> RatedCases.ratings(set.cases().get(0))))
                .isPresent();
    }

    /** The first line is the mapping, and the rest is the export. */
    static boolean ticketLog(String input) {
        String[] parts = (input + "\n").split("\n", 2);
        try {
            Path mapping = Files.write(Files.createTempFile("mapping", ".json"), parts[0].getBytes(UTF_8));
            Path export = Files.write(Files.createTempFile("tickets", ".csv"), parts[1].getBytes(UTF_8));
            try {
                Optional<TicketLog> read = unlessRefused(() -> TicketLog.read(export, Mapping.read(mapping)));
                read.ifPresent(FileInputs::requireSoundEvents);
                return read.isPresent();
            } finally {
                Files.delete(mapping);
                Files.delete(export);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void requireSoundEvents(TicketLog log) {
        try (log;
                Stream<TicketEvent> all = log.events(log.end().orElse(Instant.EPOCH))) {
            List<TicketEvent> events = all.toList();
            assertThat(events).extracting(TicketEvent::time).isSorted();
            assertThat(events).allSatisfy(event -> {
                assertThat(event.ticket()).isNotBlank();
                assertThat(event.tags()).doesNotContain("").doesNotHaveDuplicates();
            });
        }
    }
}
