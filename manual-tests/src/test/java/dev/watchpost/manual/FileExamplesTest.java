package dev.watchpost.manual;

import static com.fasterxml.jackson.databind.DeserializationFeature.FAIL_ON_TRAILING_TOKENS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.conversation.ConversationHost;
import dev.watchpost.manual.Page.Block;
import dev.watchpost.routing.RoutingConfig;
import dev.watchpost.routing.RoutingHost;
import dev.watchpost.skill.SkillSet;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.TestRuntime;
import dev.watchpost.workflow.WorkflowFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Loads each file that the manual shows. A block of an unknown kind fails, so that none goes unchecked by a slip. */
class FileExamplesTest {
    private static final Set<String> NOT_FILES = Set.of("", "console", "java", "mermaid", "sh", "sql", "text", "xml");
    private static final ObjectMapper JSON = new ObjectMapper().enable(FAIL_ON_TRAILING_TOKENS);

    @RegisterExtension
    final TestRuntime test = TestRuntime.at(Instant.parse("2026-03-02T13:00:00Z"));

    @TempDir
    Path folder;

    static Stream<Block> files() throws IOException {
        return Page.all().stream().flatMap(Page::blocks).filter(block -> !NOT_FILES.contains(block.kind()));
    }

    @ParameterizedTest
    @MethodSource("files")
    void loads(Block block) throws IOException {
        String text = block.text();
        switch (block.kind()) {
            case "markdown" -> AgentFiles.parse("example.md", text);
            case "yaml" -> AgentFiles.parse("example.md", "---\n" + text + "---\nInstructions.\n");
            case "yaml workflow" -> WorkflowFiles.parse("example.yaml", text);
            case "markdown skill" -> loadSkill(text);
            case "json case" -> loadCase(JSON.readTree(text));
            case "json behaviour" -> loadBehaviour(JSON.readTree(text));
            case "json" -> JSON.readTree(text);
            default -> fail("%s is of no known kind; see CONTRIBUTING.md", block);
        }
    }

    private void loadSkill(String text) throws IOException {
        String name = text.lines()
                .filter(line -> line.startsWith("name: "))
                .findFirst()
                .orElseThrow();
        Path skill = Files.createDirectory(folder.resolve(name.substring("name: ".length())));
        Files.writeString(skill.resolve("SKILL.md"), text);

        assertThat(SkillSet.load(folder).warnings()).isEmpty();
    }

    private void loadBehaviour(JsonNode document) {
        test.start(builder -> {
            Stream.of("reception", "staff-assistant", "payroll-assistant")
                    .forEach(slug -> builder.agents(AgentFiles.parse(slug + ".md", "---\nname: Any\n---\nAnswer.\n")));
            builder.model(ScriptedModel.of())
                    .conversation("reception", ConversationHost.preset().build());
        });

        assertThat(test.runtime().behaviours().check("reception", document).warnings())
                .isEmpty();
    }

    private static void loadCase(JsonNode example) {
        ObjectNode routing = RoutingConfig.defaults(RoutingHost.preset()).toJson();
        routing.withArray("cases").insert(0, example);

        assertThat(RoutingConfig.fromJson(routing, RoutingHost.preset()).warnings())
                .isEmpty();
    }
}
