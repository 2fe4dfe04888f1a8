package dev.watchpost.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.agent.Limits;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.skill.Skill;
import dev.watchpost.skill.SkillStore;
import dev.watchpost.skill.SkillVersion;
import dev.watchpost.testkit.FakeToolContext;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolResult;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KnowledgeToolsTest {
    private final Tool tool = KnowledgeTools.create();
    private final SkillStore store = SkillStore.inMemory();
    private final FakeToolContext context =
            FakeToolContext.builder().skills(store).maxResultSize(500).build();

    @BeforeEach
    void fill() {
        add(SkillVersion.SYSTEM, Skill.of("tone", "How we write.", "Plainly."));
        add(SkillVersion.SYSTEM, Skill.of("refunds", "The usual rule.", "Within 30 days."));
        add(
                "default",
                Skill.of("refunds", "Our rule.", "Within 90 days.")
                        .withFile("references/eu.md", "In the EU, 14 days."));
        context.memory().create("1", "/memories/notes/late.md", "Ticket 7 took 100 days.");
    }

    @Test
    void listsSkillsAndMemoryAsOneTree() {
        assertThat(call("list", "path", "/").content())
                .isEqualTo(
                        "- org/refunds: Our rule.\n- system/tone: How we write.\n- agent/notes/late.md: 23 characters");
        assertThat(call("view", "path", "system/").content()).isEqualTo("- system/tone: How we write.");
        assertThat(call("list", "path", "org/refunds").content()).contains("org/refunds/references/eu.md");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "org/refunds|- org/refunds/references/eu.md",
                "/org/refunds/SKILL.md|Within 90 days.",
                "org/refunds/references/eu.md|In the EU",
                "system/refunds|Within 30 days.",
                "org/tone|system/tone, version 1",
                "agent/notes/late.md|Ticket 7"
            })
    void viewsAPath(String path, String text) {
        assertThat(call("view", "path", path).content()).contains(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "refunds",
                "org/nothing",
                "org/refunds/absent.md",
                "system/refunds/references/eu.md",
                "agent/../x",
                "org/../system/tone",
                "/etc/hosts"
            })
    void saysSoIfThereIsNothingAtAPath(String path) {
        assertThat(call("view", "path", path).error()).isTrue();
    }

    @Test
    void searchesWhatApplies() {
        assertThat(Json.parse(call("search", "query", "DAYS eu").content()).findValuesAsText("path"))
                .containsExactly("org/refunds/references/eu.md", "org/refunds", "agent/notes/late.md");
        assertThat(call("search", "query", "ＤＡＹＳ\u00A0e\u00ADu")).isEqualTo(call("search", "query", "DAYS eu"));
        assertThat(call("search", "path", "org").error()).isTrue();
    }

    @Test
    void givesALongSkillWholeInPagesThatFitAResult() {
        String body = "🚨".repeat(600);
        add("default", Skill.of("long", "Long.", body));
        StringBuilder read = new StringBuilder();

        for (boolean more = true; more; ) {
            String page = context.call(
                            tool, Json.write(Map.of("command", "view", "path", "org/long", "offset", read.length())))
                    .content();
            assertThat(page).hasSizeLessThanOrEqualTo(500).isEqualTo(Text.clean(page));
            String[] parts = page.split("\n\\[There is more. Call again with offset ", -1);
            read.append(parts[0]);
            more = parts.length == 2;
            assertThat(page).endsWith(more ? " " + read.length() + ".]" : "🚨");
        }

        assertThat(read).hasToString("org/long, version 1\n\n" + body);
    }

    @Test
    void shipsThreeSkillsThatEachFitOneResult() {
        assertThat(KnowledgeTools.systemSkills().skills())
                .allSatisfy(skill -> assertThat(skill.body())
                        .hasSizeBetween(500, Limits.defaults().resultSize() / 2))
                .extracting(Skill::name)
                .containsExactly("reporting", "slack-formatting", "sql-conventions");
    }

    private void add(String owner, Skill skill) {
        store.append(SkillVersion.of(owner, skill, 1, "ana", Instant.EPOCH));
    }

    private ToolResult call(String command, String key, String value) {
        return context.call(tool, Json.write(Map.of("command", command, key, value)));
    }
}
