package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.agent.AgentVersion;
import dev.watchpost.agent.Agents;
import dev.watchpost.agent.Autonomy;
import dev.watchpost.agent.Limits;
import dev.watchpost.deploy.DeployPlan;
import dev.watchpost.operations.AuditEntry;
import dev.watchpost.operations.internal.ConsoleSupport;
import dev.watchpost.testkit.ScriptedModel;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** What a deploy makes of operators' work, and of files that are gone. */
class DeployEditsTest extends OnBothDatabases {
    private boolean merges;
    private boolean pauses;

    private Agents deploy(String frontMatter) {
        return deploy(agent("watcher", frontMatter));
    }

    private Agents deploy(AgentDefinition... files) {
        return test.restart(builder -> builder.model(ScriptedModel.of())
                        .data(new Tickets(folder).data())
                        .operatorChannel("#ops")
                        .mergeOperatorEdits(merges)
                        .pauseAgentsWithoutFiles(pauses)
                        .agents(agent("other", ""))
                        .agents(files))
                .agents();
    }

    private void edit(UnaryOperator<AgentDefinition.Builder> change) {
        AgentVersion current = test.runtime().agents().get("watcher");
        test.runtime()
                .agents()
                .save(change.apply(current.definition().toBuilder()).build(), current.version(), "ann");
    }

    private AgentDefinition stored() {
        return test.runtime().agents().get("watcher").definition();
    }

    private List<String> notices() {
        test.clock().advance(Duration.ofMinutes(1));
        return test.notifier().posted().stream()
                .map(notice -> notice.title() + "\n" + notice.body())
                .toList();
    }

    @Test
    void byDefaultAFileReplacesEditsButNotAShadowAndBothAreTold() {
        deploy("name: First");
        edit(agent -> agent.status(AgentStatus.SHADOW).channel("#private"));
        deploy("name: Second");
        deploy("name: Second");

        assertThat(stored()).isEqualTo(agent("watcher", "name: Second\nstatus: shadow"));
        assertThat(notices())
                .satisfiesExactly(
                        lost -> assertThat(lost)
                                .contains("watcher lost an operator's edit", "channel: \"#private\" -> \"#alerts\""),
                        held -> assertThat(held)
                                .contains("watcher stays less live", "status: \"active\" -> \"shadow\""));
    }

    @Test
    void aMergeKeepsEditsOfOtherFieldsFromDeployToDeployAndTheFileWinsAConflict() {
        merges = true;
        deploy("limits: {alerts: 5}\n" + Tickets.WATCH);
        edit(agent -> agent.channel("#private")
                .limits(stored().limits().withAlerts(7).withModelCalls(3))
                .watch(stored().watch().get(0).withTitle("Look")));
        deploy("limits: {alerts: 9}\n" + Tickets.WATCH.replace("'urgent' ORDER", "'high' ORDER"));
        deploy("name: Third\nlimits: {alerts: 9}\n" + Tickets.WATCH.replace("'urgent' ORDER", "'high' ORDER"));

        assertThat(stored().name()).isEqualTo("Third");
        assertThat(stored().channel()).contains("#private");
        assertThat(stored().limits()).isEqualTo(Limits.defaults().withAlerts(9).withModelCalls(3));
        assertThat(stored().watch().get(0).title()).contains("Look");
        assertThat(stored().watch().get(0).sql()).contains("'high'");
        assertThat(notices())
                .singleElement()
                .asString()
                .contains("limits.alerts: 7 -> 9")
                .doesNotContain("channel");
        assertThat(ConsoleSupport.of(test.runtime().operations()).deployConcerns())
                .extracting(AuditEntry::target)
                .containsExactly("watcher limits.alerts: 7 -> 9");
    }

    @Test
    void aMergeThatIsNoValidAgentGivesWayToTheFile() {
        merges = true;
        deploy("output_kind: note");
        edit(agent -> agent.destination("#notes"));
        deploy("");

        assertThat(stored()).isEqualTo(agent("watcher", ""));
        assertThat(notices()).singleElement().asString().contains("destination: \"#notes\" -> none");
    }

    @Test
    void noFileLiftsAnyOfAnOperatorsCautionsEvenAfterAgreeingWithThem() {
        String cautious =
                "status: shadow\nautonomy: review_all\nreview_core_memory: true\ntriggers: [{event: a, enabled: false}, {event: b}]";
        String bold = "triggers: [{event: a}, {event: b}]";
        deploy(bold).save(agent("watcher", cautious), 1, "ann");
        deploy(cautious);
        deploy(cautious.replace("shadow", "paused"));
        deploy(bold);
        assertThat(stored()).isEqualTo(agent("watcher", cautious));

        edit(agent -> agent("watcher", bold).toBuilder());
        deploy(bold + "\nname: Live");
        assertThat(stored()).isEqualTo(agent("watcher", bold + "\nname: Live"));
    }

    @Test
    void aFileLiftsItsOwnShadowThoughAnOperatorEditedSomethingElse() {
        deploy("status: shadow");
        edit(agent -> agent.name("Edited"));
        deploy("status: active");

        assertThat(stored().status()).isEqualTo(AgentStatus.ACTIVE);
    }

    @Test
    void aFileThatLeavesNoRoomForAnOperatorsApprovalsIsPaused() {
        deploy(Tickets.WATCH);
        edit(agent -> agent.autonomy(Autonomy.REVIEW_EXTERNAL));
        deploy("model: none\n" + Tickets.WATCH);

        assertThat(stored().status()).isEqualTo(AgentStatus.PAUSED);
        assertThat(notices()).anyMatch(notice -> notice.contains("status: \"active\" -> \"paused\""));
    }

    @Test
    void aDeletedAgentComesBackOnlyWithAChangedFile() {
        deploy("name: First").delete("watcher", "ann");

        assertThat(deploy("name: First").list()).hasSize(1);
        assertThat(test.runtime().deploys().plan().changes())
                .extracting(DeployPlan.Change::action)
                .containsExactly(DeployPlan.Action.LEFT_DELETED);
        assertThat(deploy("name: Second").list()).hasSize(2);
    }

    @Test
    void anAgentWithoutAFileRunsOnByDefaultAndIsToldOfOnce() {
        deploy("");
        deploy();
        deploy();

        assertThat(stored().status()).isEqualTo(AgentStatus.ACTIVE);
        assertThat(notices()).singleElement().asString().startsWith("watcher has no file any more");
        assertThat(ConsoleSupport.of(test.runtime().operations()).deployConcerns())
                .extracting(AuditEntry::action)
                .containsExactly("found no file for");
        test.runtime().agents().delete("watcher", "ann");
        assertThat(ConsoleSupport.of(test.runtime().operations()).deployConcerns())
                .isEmpty();
    }

    @Test
    void aPauseForLackOfAFileEndsWhenTheFileReturnsAndLeavesEditsAsTheyWere() {
        pauses = true;
        deploy("status: shadow");
        edit(agent -> agent.status(AgentStatus.ACTIVE).channel("#private"));
        AgentDefinition edited = stored();

        deploy();
        assertThat(stored().status()).isEqualTo(AgentStatus.PAUSED);
        deploy("status: shadow");

        assertThat(stored()).isEqualTo(edited);
        assertThat(notices()).singleElement().asString().startsWith("watcher is paused, since its file is gone");
    }

    @Test
    void anOperatorMayKeepAnAgentWithoutAFileAndTheirOwnIsNeverPaused() {
        pauses = true;
        deploy("").save(agent("own", ""), 0, "ann");
        deploy();
        edit(agent -> agent.status(AgentStatus.ACTIVE));

        assertThat(deploy().list())
                .allMatch(agent -> agent.definition().status() == AgentStatus.ACTIVE)
                .hasSize(3);
    }

    @Test
    void aStoreOfFormatOneHasItsEditsToldFromItsDeployedVersions() {
        merges = true;
        deploy("name: First");
        edit(agent -> agent.channel("#private"));
        place.column("DELETE FROM wp_imports");
        place.column("UPDATE wp_definitions SET code = NULL");
        place.column("UPDATE wp_heads SET imported_hash = 'spelled another way'");

        assertThat(deploy("name: First").history("watcher")).hasSize(2);
        deploy("name: Second");
        assertThat(stored().channel()).contains("#private");
    }
}
