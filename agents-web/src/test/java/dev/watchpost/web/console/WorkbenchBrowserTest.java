package dev.watchpost.web.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.Rearm;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.run.RunRequest;
import dev.watchpost.store.Query;
import dev.watchpost.trigger.Event;
import dev.watchpost.trigger.Trigger;
import dev.watchpost.workflow.WorkflowVersion;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

/** Writing agents and workflows, and trying them before they are saved. */
class WorkbenchBrowserTest extends DeskBrowserTest {
    @Test
    void aFirstAgentWorksAtItsFirstSave() {
        open("/agents/+");
        type("Slug", "first");
        press("Add a watch query");
        see("tickets", "customer", "It has nowhere to alert yet");
        type("Channel", "#desk");
        press("Use an example");
        press("Preview");
        see("It finds 8 tickets now. It would raise 8 alerts", "Found: 201");

        type("SQL", "SELECT id AS subject FROM tickets WHERE state = 'open'");
        press("Create");
        see("Not saved", "no such column: state");
        assertThat(tenant.agents().list())
                .noneMatch(agent -> agent.definition().slug().equals("first"));

        type("SQL", OPEN_TICKETS);
        press("Create");
        see("*/15 * * * *");
        JsonNode saved = stored("first").toJson();
        assertThat(saved.path("verdicts").asText()).isEqualTo("explicit");
        assertThat(saved.at("/limits/alerts_per_hour").asInt()).isEqualTo(100);
        finish(RunRequest.of("first"));
        until(
                "seven alerts in shadow",
                () -> tenant.alerts()
                                .list(Query.all().state(DeliveryState.SHADOWED))
                                .items()
                                .size()
                        == 7);
    }

    @Test
    void anAgentWithNoWayToAlertIsSavedOnlyOnPurpose() {
        open("/agents/+");
        type("Slug", "mute");
        type("Instructions", "Judge each ticket.");
        press("Add a watch query");
        press("Use an example");
        press("Create");
        see("Not saved. It has no way to alert");

        find(By.xpath("//label[normalize-space()='Save it even so']")).click();
        press("Create");
        see("*/15 * * * *");
        assertThat(stored("mute").usesModel()).isTrue();
    }

    @Test
    void anEditIsTriedOnFeedbackAndOnThePastWithoutBeingSaved() {
        flagTheOpenTickets();
        open("/agents/watcher/feedback");
        press("Not useful");
        type("Why not?", "A test ticket");
        press("Rate");
        see("olga: Not useful. A test ticket", "Too few");
        String rated = tenant.feedback().list(Query.all()).items().get(0).subject();

        press("Definition");
        type("SQL", OPEN_TICKETS + " AND id <> " + rated);
        press("Preview");
        see("It finds 6 tickets now. It would raise 0 alerts", "Already alerted");
        press("Try on feedback");
        see("Removes 1 of 1 false alerts");
        press("Backtest the last week");
        press("Open the report");
        see("Compared with");
        assertThat(tenant.agents().get("watcher").version()).isEqualTo(1);
    }

    @Test
    void aWorkflowIsCheckedAsItIsTypedAndAnOldVersionComesBack() {
        save(AgentDefinition.builder("writer").instructions("Write."));
        open("/workflows");
        press("New workflow");
        see("No mistakes found");
        press("Create");
        press("Edit");
        type("Workflow file", "id: my-workflow\nsteps:\n  - name: only\n    agnet: writer\n");
        see("Line 4", "did you mean 'agent'");
        type("Workflow file", "id: my-workflow\nsteps:\n  - name: only\n    agent: writer\n");
        see("No mistakes found");
        press("Save");
        press("Restore…");
        see("This starts from version 1", "Needs approval");
        press("Save");
        see("Version 3");

        List<WorkflowVersion> versions = tenant.workflows().history("my-workflow");
        assertThat(versions.get(0).definition())
                .isEqualTo(versions.get(2).definition())
                .isNotEqualTo(versions.get(1).definition());
    }

    @Test
    void parkedWorkIsRetriedAndDismissed() {
        save(watcher("SELECT id AS subject FROM tickets WHERE {{subject id}} AND gone = 1")
                .triggers(Trigger.event("changed")));
        List.of("201", "202")
                .forEach(subject -> tenant.publish(Event.of("changed", Map.of()).withSubject(subject)));
        until("parked work", () -> tenant.operations().workload().parkedWork() == 2);

        open("/work");
        see("Parked (2)", "no such column: gone");
        press("Retry");
        press("Retry");
        see("2 attempts");
        until("it to be parked again", () -> tenant.operations().workload().parkedWork() == 2);
        press("Dismiss all");
        press("Dismiss all");
        see("Parked (0)", "Nothing is parked");
    }

    @Test
    void anEpisodeShowsItsSeverityAndIsRearmed() {
        save(AgentDefinition.builder("pager")
                .noModel()
                .channel("#desk")
                .watch(WatchQuery.of("waiting", OPEN_TICKETS + " AND id = 203")
                        .withTitle("It waits")
                        .withRearm(Rearm.whenClear(Duration.ZERO)))
                .alerts(Map.of("tags", Map.of("waiting", Map.of("severity", "critical")))));
        finish(RunRequest.of("pager"));
        until("the tag", () -> !tenant.tags(203).isEmpty());

        open("/alerts/episodes");
        see("203", "Critical", "Firing");
        press("Re-arm");
        press("Re-arm");
        until("the tag to be freed", () -> tenant.tags(203).isEmpty());
    }
}
