package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.watchpost.AgentRuntime;
import dev.watchpost.error.ConflictException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.run.Run;
import dev.watchpost.skill.Skill;
import dev.watchpost.skill.SkillSet;
import dev.watchpost.skill.SkillStore;
import dev.watchpost.skill.SkillVersion;
import dev.watchpost.skill.Skills;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.tools.KnowledgeTools;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SkillsTest extends OnBothDatabases {
    private static final Skill REFUNDS = Skill.of("refunds", "When a refund is due.", "Within 30 days.");
    private static final Skill TONE = Skill.of("tone", "How we write.", "Plainly.");
    private static final Skill OUR_REFUNDS = Skill.of("refunds", "Our own rule.", "Within 90 days.");

    private final ScriptedModel model = ScriptedModel.of();

    @Test
    void seedsOnlyRealChangesAndRetiresWhatIsGone() {
        start(SkillSet.of(REFUNDS, TONE).withSourceCommit("c1"), "");
        test.restart(builder -> builder.skills(SkillSet.of(REFUNDS, TONE).withSourceCommit("c2")));
        test.clock().advance(Duration.ofHours(1));
        test.restart(builder -> builder.skills(
                SkillSet.of(REFUNDS.withFile("references/eu.md", "14 days")).withSourceCommit("c3")));

        assertThat(paths()).containsExactly("system/refunds");
        assertThat(skills().history("system/refunds"))
                .extracting(
                        SkillVersion::version,
                        SkillVersion::sourceCommit,
                        SkillVersion::author,
                        SkillVersion::createdAt)
                .containsExactly(tuple(2, "c3", "deploy", START.plusSeconds(3600)), tuple(1, "c1", "deploy", START));

        test.restart();
        test.restart(builder -> builder.skills(SkillSet.of(TONE)));
        assertThat(skills().history("system/tone"))
                .extracting(SkillVersion::retired)
                .containsExactly(false, true, false);
    }

    @Test
    void aBrokenFileOrANodeWithNoSkillsRetiresNothing() throws IOException {
        start(SkillSet.of(REFUNDS, TONE), "");
        Files.writeString(
                Files.createDirectories(folder.resolve("skills/tone")).resolve("SKILL.md"),
                "---\nname: tone\n---\nNo description.");

        test.restart(builder -> builder.skills(SkillSet.load(folder.resolve("skills"))));
        test.restart(builder -> {});

        assertThat(paths()).containsExactly("system/refunds", "system/tone");
    }

    @Test
    void refusesTwoSystemSkillsOfOneName() {
        assertThatThrownBy(() -> test.start(
                        builder -> builder.skills(SkillSet.of(REFUNDS)).skills(SkillSet.of(OUR_REFUNDS))))
                .hasMessageContaining("two are named 'refunds'");
    }

    @Test
    void aTenantsSkillShadowsTheSystemsForThatTenantUntilItIsRetired() {
        AgentRuntime runtime = start(SkillSet.of(REFUNDS), "");
        assertThat(skills().find("org/refunds").orElseThrow().path()).isEqualTo("system/refunds");

        assertThat(skills().save(OUR_REFUNDS, 0, "ana").warnings())
                .singleElement()
                .asString()
                .startsWith("org/refunds shadows system/refunds");
        assertThat(skills().save(TONE, 0, "ana").warnings()).isEmpty();

        assertThat(paths()).containsExactly("org/refunds", "system/refunds", "org/tone");
        assertThat(skills().find("org/refunds").orElseThrow().skill()).isEqualTo(OUR_REFUNDS);
        assertThat(skills().find("system/tone")).isEmpty();
        assertThat(runtime.tenant("other")
                        .skills()
                        .find("org/refunds")
                        .orElseThrow()
                        .skill())
                .isEqualTo(REFUNDS);

        skills().retire("refunds", "bo");
        assertThat(skills().find("org/refunds").orElseThrow().skill()).isEqualTo(REFUNDS);
        assertThatThrownBy(() -> skills().retire("refunds", "bo")).isInstanceOf(NotFoundException.class);
        assertThat(skills().save(OUR_REFUNDS, 0, "ana").version().version()).isEqualTo(3);
    }

    @Test
    void anEditOfAnOldVersionIsRefusedAndOneThatChangesNothingAddsNone() {
        start(SkillSet.of(), "");
        skills().save(REFUNDS, 0, "ana");
        skills().save(OUR_REFUNDS, 1, "bo");

        assertThatThrownBy(() -> skills().save(REFUNDS, 1, "ana")).isInstanceOf(ConflictException.class);
        assertThatThrownBy(() -> skills().save(REFUNDS, 0, "ana")).isInstanceOf(ConflictException.class);
        skills().save(Skill.of("refunds", "Our own rule. ", "Within 90 days.\r\n"), 2, "ana");

        assertThat(skills().history("org/refunds"))
                .extracting(SkillVersion::author)
                .containsExactly("bo", "ana");
    }

    @Test
    void thePromptHasNamesAndDescriptionsAndTheRunRecordsWhatItRead() {
        AgentRuntime runtime = start(SkillSet.of(REFUNDS, TONE), "");
        skills().save(OUR_REFUNDS, 0, "ana");
        model.then(view("org/tone"), view("org/refunds"), view("system/tone"), say("done"));

        Run run = test.run("a");

        assertThat(model.lastTurn().system())
                .contains("- org/refunds: Our own rule.\n- system/tone: How we write.")
                .doesNotContain("system/refunds", "days", "Plainly");
        assertThat(model.lastTurn().answersOf("knowledge").get(1).content())
                .isEqualTo("org/refunds, version 1\n\nWithin 90 days.");
        assertThat(run.skillsRead()).containsExactly("system/tone@1", "org/refunds@1");
        assertThat(runtime.memory("a").entries()).isEmpty();
        test.clock().advance(Duration.ofDays(32));
        assertThat(runtime.runs().get(run.id()).skillsRead()).hasSize(2);
    }

    @Test
    void anAgentReachesOnlyTheSkillsThatItListsInItsOwnTenant() {
        AgentRuntime runtime = start(SkillSet.of(REFUNDS, TONE), "skills: [tone, secret]");
        runtime.tenant("other").skills().save(Skill.of("secret", "Theirs.", "Within 7 days."), 0, "eve");
        model.then(
                view("system/refunds"),
                view("org/secret"),
                call("knowledge", Map.of("command", "search", "query", "days")),
                say("done"));

        Run run = test.run("a");

        assertThat(model.lastTurn().system())
                .contains("system/tone", "missing, so work without them and say so in your account: secret")
                .doesNotContain("refunds", "Theirs");
        assertThat(model.lastTurn().answersOf("knowledge"))
                .extracting(ToolAnswer::error)
                .containsExactly(true, true, false);
        assertThat(model.lastTurn().lastJson().path("matches")).isEmpty();
        assertThat(run.skillsRead()).isEmpty();
    }

    @Test
    void aResumedRunKeepsWhatItHadRead() {
        AgentRuntime runtime = start(SkillSet.of(REFUNDS, TONE), "");
        model.then(view("system/tone"))
                .then(turn -> {
                    throw new StoreUnavailableException("gone", null);
                })
                .then(call("knowledge", Map.of("command", "search", "query", "30")), say("done"));
        String id = runtime.run("a");
        assertThatThrownBy(test.clock()::runDue).isInstanceOf(StoreUnavailableException.class);

        assertThat(runtime.runs().await(id, Duration.ofMinutes(1)).skillsRead())
                .containsExactly("system/tone@1", "system/refunds@1");
    }

    @Test
    void anAgentWithoutTheToolIsToldOfNoSkillAndMayListNone() {
        AgentRuntime runtime = start(SkillSet.of(REFUNDS), "");
        runtime.agents().save(agent("plain", ""), 0, "ana");
        model.then(say("done"));

        test.run("plain");

        assertThat(model.lastTurn().system()).doesNotContain("refunds");
        assertThatThrownBy(() -> runtime.agents().save(agent("b", "skills: refunds"), 0, "ana"))
                .hasMessageContaining("add 'knowledge' to its tools");
    }

    @Test
    void usesAHostsOwnStoreAndErasesATenantFromIt() {
        SkillStore own = SkillStore.inMemory();
        AgentRuntime runtime = test.start(builder -> builder.skillStore(own).skills(SkillSet.of(TONE)));
        skills().save(REFUNDS, 0, "ana");
        assertThat(own.latest(runtime.tenant())).hasSize(1);
        assertThat(place.count("wp_skills")).isZero();

        runtime.eraseTenant();

        assertThat(paths()).containsExactly("system/tone");
    }

    private AgentRuntime start(SkillSet system, String frontMatter) {
        return test.start(builder -> builder.model(model)
                .tools(KnowledgeTools.create())
                .skills(system)
                .agents(agent("a", "tools: [knowledge]\n" + frontMatter)));
    }

    private static ScriptedReply view(String path) {
        return call("knowledge", Map.of("command", "view", "path", path));
    }

    private Skills skills() {
        return test.runtime().skills();
    }

    private List<String> paths() {
        return skills().list().stream().map(SkillVersion::path).toList();
    }
}
