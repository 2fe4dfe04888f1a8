package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.AgentRuntime;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.TenantScope;
import dev.watchpost.deploy.DeployPlan;
import dev.watchpost.skill.Skill;
import dev.watchpost.skill.SkillSet;
import dev.watchpost.store.Query;
import dev.watchpost.workflow.WorkflowFiles;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class DeployOrderTest extends OnBothDatabases {
    private static Consumer<RuntimeBuilder> files(String name) {
        return builder -> builder.agents(inJava(agent("watcher", "name: " + name), context -> ""));
    }

    private static Consumer<RuntimeBuilder> release(int number) {
        return files("R" + number).andThen(builder -> builder.release(number));
    }

    private static Consumer<RuntimeBuilder> later(Consumer<RuntimeBuilder> files) {
        return files.andThen(builder -> builder.deployOnStart(false));
    }

    private static List<String> names(TenantScope tenant) {
        return tenant.agents().history("watcher").stream()
                .map(version -> version.definition().name())
                .toList();
    }

    @Test
    void anOldNodeThatMeetsATenantGivesItTheNewFiles() {
        AgentRuntime old = test.start(files("Old"));
        test.start(files("Old")).tenant("stored").agents();
        test.start(files("New"));

        assertThat(names(old.tenant("stored"))).containsExactly("New", "Old");
        assertThat(names(old.tenant("fresh"))).containsExactly("New");
        assertThat(old.deploys().apply().heldBack()).contains("a node that started later has deployed other files");
        assertThat(names(old)).containsExactly("New", "Old");
    }

    @Test
    void aNodeWithNoFilesGivesANewTenantTheStoresAndRetiresNothing() {
        test.start(files("First").andThen(builder -> builder.pauseAgentsWithoutFiles(true)));
        AgentRuntime publisher = test.start(builder -> builder.workers(0).pauseAgentsWithoutFiles(true));

        assertThat(names(publisher.tenant("fresh"))).containsExactly("First");
        assertThat(names(publisher)).containsExactly("First");
    }

    @Test
    void withoutNumbersANewTenantAlsoGetsTheAgentsThatOnlyItsFirstNodeHas() {
        AgentRuntime one = test.start(files("First"));
        test.start(builder -> builder.agents(inJava(agent("other", ""), context -> "")));

        assertThat(one.tenant("fresh").agents().list())
                .extracting(version -> version.definition().slug())
                .containsExactly("other", "watcher");
    }

    @Test
    void withNumbersAnOldNodeGivesANewTenantNoRetiredAgent() {
        AgentRuntime old = test.start(release(1));
        test.start(builder -> builder.release(2));

        assertThat(old.tenant("fresh").agents().list()).isEmpty();
    }

    @Test
    void anOldReleaseThatRestartsDeploysNeitherAgentsNorSkills() {
        test.start(release(2).andThen(builder -> builder.skills(SkillSet.of(Skill.of("tone", "New.", "Be kind.")))));
        AgentRuntime old = test.start(
                release(1).andThen(builder -> builder.skills(SkillSet.of(Skill.of("tone", "Old.", "Be curt.")))));
        test.start(files("From before the numbers"));

        assertThat(names(old)).containsExactly("R2");
        assertThat(place.column("SELECT description FROM wp_skills")).containsExactly("New.");
        assertThat(old.deploys().plan().heldBack()).contains("the store has release 2, and this node has release 1");
    }

    @Test
    void goingBackIsExplicitAndOutlastsARestartOfTheBadRelease() {
        AgentRuntime good = test.start(release(1));
        test.start(release(2));

        assertThat(good.deploys().rollBack("ann").changes()).hasSize(1);
        assertThat(test.start(release(2)).deploys().apply().heldBack().orElseThrow())
                .contains("rolled back from release 2 to release 1");
        assertThat(names(test.start(release(3)))).containsExactly("R3", "R1", "R2", "R1");
        assertThat(good.operations().audit(Query.all()).items())
                .extracting(entry -> entry.author() + " " + entry.action() + " " + entry.target())
                .containsExactly(
                        "deploy deployed agent watcher (release 3)",
                        "ann rolled back agent watcher (release 1)",
                        "deploy deployed agent watcher (release 2)",
                        "deploy deployed agent watcher (release 1)");
    }

    @Test
    void aNodeThatDeploysLaterChangesNothingUntilThen() {
        AgentRuntime healthy = test.start(files("Old"));
        test.start(later(files("Fails to boot"))).tenant("fresh").agents();
        test.runtime().close();
        AgentRuntime next = test.start(later(files("New")));
        test.start(files("Old"));
        assertThat(names(healthy.tenant("fresh"))).containsExactly("Old");

        assertThat(next.deploys().apply().changes())
                .extracting(DeployPlan.Change::tenant)
                .containsExactly("default", "fresh");
        assertThat(next.deploys().apply().changes()).isEmpty();
        assertThat(names(healthy)).containsExactly("New", "Old");
    }

    @Test
    void ofNodesThatDeployLaterTheLastToStartWins() {
        AgentRuntime second = test.start(later(files("Second")));
        AgentRuntime third = test.start(later(files("Third")));
        AgentRuntime fourth = test.start(later(files("Fourth")));

        second.deploys().apply();
        fourth.deploys().apply();
        third.deploys().apply();

        assertThat(names(third)).containsExactly("Fourth", "Second");
    }

    @Test
    void aReleaseThatOneTenantCannotTakeChangesNoOther() {
        AgentRuntime old = test.start(files("Old"));
        old.tenant("zeta")
                .workflows()
                .save(WorkflowFiles.parse("taken.yaml", "steps: [{name: look, agent: watcher}]"), 0, "ann");

        assertThatThrownBy(() -> test.start(files("New")
                        .andThen(builder -> builder.agents(inJava(agent("taken", ""), context -> "")))))
                .hasMessageContaining("is already the name of a stored workflow");
        assertThat(names(old)).containsExactly("Old");
        assertThat(names(old.tenant("fresh"))).containsExactly("Old");
    }
}
