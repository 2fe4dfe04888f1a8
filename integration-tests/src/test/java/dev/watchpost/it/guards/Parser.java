package dev.watchpost.it.guards;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.memory.AgentMemory;
import dev.watchpost.memory.MemoryStore;
import dev.watchpost.routing.InboundMessage;
import dev.watchpost.routing.Router;
import dev.watchpost.routing.RoutingConfig;
import dev.watchpost.routing.RoutingHost;
import dev.watchpost.skill.internal.SkillFile;
import dev.watchpost.slack.SlackMarkup;
import dev.watchpost.tools.GuardedSql;
import dev.watchpost.trigger.Condition;
import dev.watchpost.webhook.WebhookResult.Outcome;
import dev.watchpost.workflow.WorkflowDefinition;
import dev.watchpost.workflow.WorkflowFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What Watchpost parses itself, and what must hold of any input to it. The property test and the fuzzers share these. */
enum Parser {
    AGENT_FILE {
        @Override
        boolean accepts(String input) {
            Optional<AgentDefinition> read = unlessRefused(() -> AgentFiles.parse("agent.md", input));
            read.ifPresent(agent ->
                    assertThat(AgentDefinition.fromJson(stored(agent.toJson()))).isEqualTo(agent));
            return read.isPresent();
        }
    },
    WORKFLOW_FILE {
        @Override
        boolean accepts(String input) {
            Optional<WorkflowDefinition> read = unlessRefused(() -> WorkflowFiles.parse("flow.yaml", input));
            read.ifPresent(flow -> assertThat(WorkflowDefinition.fromJson(stored(flow.toJson())))
                    .isEqualTo(flow));
            return read.isPresent();
        }
    },
    SKILL_FILE {
        @Override
        boolean accepts(String input) {
            return unlessRefused(() -> SkillFile.parse("joins", input, warning -> {}))
                    .isPresent();
        }
    },
    CONDITION {
        @Override
        boolean accepts(String input) {
            Optional<Condition> read = unlessRefused(() -> Condition.of(Json.parse(input)));
            read.ifPresent(condition -> {
                JsonNode payload = Json.parse(input); // It has the very paths that the condition names.
                assertThat(condition.matches(payload))
                        .isEqualTo(condition.whyNot(payload).isEmpty());
                assertThat(Condition.of(stored(condition.toJson()))).isEqualTo(condition);
            });
            return read.isPresent();
        }
    },
    ROUTING {
        @Override
        boolean accepts(String input) {
            Optional<RoutingConfig> read =
                    unlessRefused(() -> RoutingConfig.fromJson(Json.parse(input), RoutingHost.preset()));
            read.ifPresent(config -> {
                RoutingConfig again = RoutingConfig.fromStoredJson(stored(config.toJson()), RoutingHost.preset());
                assertThat(again.toJson()).isEqualTo(config.toJson());
                assertThat(again.warnings()).isEqualTo(config.warnings());
                Router router = config.compile();
                InboundMessage message = InboundMessage.of("instagram", input);
                assertThat(router.route(message).caseKey())
                        .isEqualTo(router.explain(message).caseKey());
            });
            return read.isPresent();
        }
    },
    /** The first line is sent as every signature, the second as every other header, and the rest as the body. */
    WEBHOOK {
        @Override
        boolean accepts(String input) {
            String[] parts = (input + "\n\n").split("\n", 3);
            assertThat(Senders.withSignature(parts[0], parts[1], parts[2])).containsOnly(Outcome.UNAUTHENTICATED);
            List<Outcome> signed = Senders.signed(parts[1], parts[2]);
            assertThat(signed).doesNotContain(Outcome.UNAUTHENTICATED);
            return signed.contains(Outcome.ACCEPTED);
        }
    },
    MEMORY_PATH {
        @Override
        boolean accepts(String input) {
            AgentMemory memory =
                    AgentMemory.of(MemoryStore.inMemory(), "acme", "agent", InstantSource.fixed(Senders.NOW));
            boolean created = memory.create("create", input, "text").applied();
            assertThat(unlessRefused(() -> memory.view(input).orElseThrow()).isPresent())
                    .isEqualTo(created);
            if (created) {
                assertThat(Path.of(input).normalize().getParent())
                        .isIn(Path.of(AgentMemory.CORE), Path.of(AgentMemory.NOTES));
            }
            assertThat(memory.delete("delete", input).applied()).isEqualTo(created);
            assertThat(memory.entries()).isEmpty();
            return created;
        }
    },
    /** SQLite itself says what a query that was let through would touch. */
    SQL {
        @Override
        boolean accepts(String input) {
            Optional<String> onSqlite = unlessRefused(() -> GuardedSql.of(input, false));
            onSqlite.ifPresent(sql -> assertThat(QueryPlans.trespasses(sql)).isEmpty());
            return unlessRefused(() -> GuardedSql.of(input, true)).isPresent() || onSqlite.isPresent();
        }
    },
    MARKDOWN {
        @Override
        boolean accepts(String input) {
            // A small message, so that short inputs are split too.
            for (List<String> sections : SlackMarkup.messages(input, 1_000)) {
                assertThat(sections)
                        .allSatisfy(section -> assertThat(section)
                                .isNotEmpty()
                                .hasSizeLessThanOrEqualTo(3_000)
                                .doesNotContainPattern(MENTION));
            }
            return true;
        }
    };

    private static final Pattern MENTION = Pattern.compile("<[!@#]");

    /** Whether the input was taken. Anything thrown is a fault. */
    abstract boolean accepts(String input);

    /** Sound inputs to start from; a file of them has a line of {@code ====} between each two. */
    List<String> examples() {
        Path file = Path.of(
                System.getProperty("project.root"), "integration-tests/src/test/resources/examples", name() + ".txt");
        try {
            return Stream.of(Files.readString(file).split("\n====\n", -1))
                    .map(String::strip)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static <T> Optional<T> unlessRefused(Supplier<T> parse) {
        try {
            return Optional.of(parse.get());
        } catch (InvalidInputException e) {
            assertThat(e.problems())
                    .isNotEmpty()
                    .noneMatch(problem -> problem.message().isBlank());
            return Optional.empty();
        }
    }

    private static JsonNode stored(JsonNode tree) {
        return Json.parse(Json.write(tree));
    }
}
