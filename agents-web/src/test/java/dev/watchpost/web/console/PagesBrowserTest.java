package dev.watchpost.web.console;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.backtest.Backtest;
import dev.watchpost.internal.Json;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.skill.Skill;
import dev.watchpost.skill.SkillSet;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.tool.Tool;
import dev.watchpost.tools.AlertTools;
import dev.watchpost.trigger.Event;
import dev.watchpost.trigger.Trigger;
import dev.watchpost.workflow.WorkflowDefinition;
import dev.watchpost.workflow.WorkflowStep;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

class PagesBrowserTest extends BrowserTest {
    private static final AgentDefinition AUDITOR = AgentDefinition.builder("auditor")
            .name("Auditor")
            .instructions("Audit tickets.")
            .channel("#alerts")
            .build();

    record Lookup(String sql) {}

    @Test
    void aRunIsWatchedStepByStep() throws Exception {
        Semaphore next = new Semaphore(0);
        ScriptedModel script = ScriptedModel.of(
                call("query_data", Map.of("sql", "SELECT id FROM tickets")), say("One ticket is stale."));
        Tool query = Tool.of("query_data", "Queries.", Lookup.class, (input, context) -> {
                    next.acquireUninterruptibly();
                    return Map.of("rows", List.of(Map.of("id", "T-4711")));
                })
                .withEffect(Tool.Effect.NONE);
        start(builder -> builder.tools(query)
                .agents(AUDITOR.toBuilder().tools("query_data").build())
                .model(request -> {
                    next.acquireUninterruptibly();
                    return script.chat(request);
                }));

        open("/agents/auditor");
        press("Run now");
        press("Start");
        see("Running", "Thinking…");
        next.release();
        see("Calling query_data…");
        next.release();
        see("SELECT id FROM tickets", "T-4711", "Thinking…");
        next.release();
        see("Succeeded", "One ticket is stale.");
        seeNo("Cancel run");
    }

    @Test
    void aWorkflowIsApprovedWithEditsMidFlight() throws Exception {
        ScriptedModel model = ScriptedModel.of(say("First draft"), say("Announced"));
        start(builder -> builder.model(model)
                .agents(AUDITOR)
                .workflows(WorkflowDefinition.builder("release")
                        .name("Release notes")
                        .steps(
                                WorkflowStep.builder("draft")
                                        .agent("auditor")
                                        .outputKind("note")
                                        .approval(true),
                                WorkflowStep.builder("announce")
                                        .agent("auditor")
                                        .outputKind("post"))
                        .build()));

        open("/workflows");
        find(By.partialLinkText("Release notes")).click();
        press("Run now");
        press("Start");
        see("Run of Release notes", "First draft", "Announce · not begun");
        press("Edit…");
        type("Proposal", "Better draft");
        press("Approve with edits");

        see("Approved by olga, with edits", "Announce wrote post");
        assertThat(model.lastTurn().input()).contains("Better draft");
    }

    @Test
    void memoryIsEditedWithinItsCapsAndViewersOnlyReadIt() throws Exception {
        start(builder -> builder.model(ScriptedModel.of()).agents(AUDITOR));
        runtime.memory("auditor").create("seed", "/memories/core/tone.md", "Be curt.");

        open("/agents/auditor/memory");
        press("Edit");
        browser.executeScript("arguments[0].value = 'x'.repeat(2000)", field("Content"));
        field("Content").sendKeys("x");
        press("Save");
        assertThat(find(By.cssSelector("dialog [role=alert]")).getText()).containsPattern("2,?000");
        type("Content", "Be kind.");
        press("Save");
        seeNo("Cancel");
        assertThat(runtime.memory("auditor").view("/memories/core/tone.md")).contains("Be kind.");

        signIn(ConsoleUser.viewer("vic"));
        open("/agents/auditor/memory");
        see("Be kind.");
        assertThat(pageText()).doesNotContain("Edit", "Delete", "Run now");
        open("/changes");
        see("Wrote memory", "olga");
    }

    @Test
    void aTicketTitledWithAScriptTagShowsAsTextAndCanBeFollowedUp() throws Exception {
        String title = "<script>document.title='run'</script><img src=x>";
        start(builder -> builder.tools(AlertTools.create())
                .model(ScriptedModel.of(
                        call("alert_conversation", Map.of("conversationId", "42", "tag", "odd", "title", title)),
                        say(title)))
                .agents(AUDITOR.toBuilder()
                        .tools("alert_conversation")
                        .triggers(Trigger.event("ticket_updated").withSubject("id"))
                        .build()));
        runtime.publish(
                Event.of("ticket_updated", Map.of("id", 42, "title", title)).withSubject(42));
        assertThat(runtime.awaitIdle(Duration.ofSeconds(30))).isTrue();

        for (String route : List.of(
                "/alerts",
                "/agents/auditor",
                "/runs/" + runtime.runs().list(Query.all()).items().get(0).id())) {
            open(route);
            see(title);
            assertThat(browser.findElements(By.cssSelector("main script, main img")))
                    .isEmpty();
        }
        press("Why did this not fire?");
        type("Ticket id", "42");
        press("Explain");
        press("Show");
        see(title, "Sent", "auditor/odd");

        open("/alerts/subjects");
        press("Resolve");
        see("by olga");
        press("Silences");
        press("New silence");
        type("Tag", "odd");
        press("Silence");
        press("Lift");
        see("Nothing is silenced");
    }

    @Test
    void anAgentIsCreatedGivenATriggerTalkedToRestoredAndCloned() throws Exception {
        start(builder -> builder.model(ScriptedModel.reacting(turn ->
                say("You said " + Json.parse(turn.input()).path("message").asText()))));
        runtime.publish(Event.of("ticket_updated", Map.of("status", "open")));
        runtime.publish(Event.of("ticket_updated", Map.of("status", "closed")));

        open("/agents");
        press("New agent");
        type("Slug", "greeter");
        type("Instructions", "Greet people.");
        press("Create");
        press("Add event trigger");
        type("Event type", "ticket_updated");
        press("Add a condition");
        type("Field", "status");
        type("Value", "open, \"7\", 9007199254740993");
        press("Try on recent events");
        see("1 of 2 match", "found \"closed\"");
        press("Save");
        press("ticket_updated is on");
        find(By.cssSelector("[role=switch][aria-checked=false]"));
        assertThat(runtime.agents().get("greeter").definition().toJson().at("/triggers/0/where"))
                .hasToString("{\"status\":[\"open\",\"7\",9007199254740993]}");

        press("Chat");
        type("Message", "hello");
        press("Send");
        see("You said hello", "Succeeded");
        press("History");
        press("Restore");
        press("Restore");
        see("Version 4");
        assertThat(runtime.agents()
                        .get("greeter")
                        .definition()
                        .triggers()
                        .get(0)
                        .enabled())
                .isTrue();

        press("Clone");
        press("Clone");
        see("Copy of greeter", "Paused");
        press("Resume");
        see("Go live");
        press("Definition");
        type("Name", "Second greeter");
        press("Save");
        see("+ Second greeter");
        assertThat(runtime.agents().get("greeter-copy").definition().triggers()).hasSize(1);
    }

    @Test
    void aSkillThatShadowsTheSystemsSaysSo() throws Exception {
        start(builder -> builder.skills(SkillSet.of(Skill.of("tone", "How to write", "Be formal."))));

        open("/skills");
        press("tone");
        press("Write your own");
        see("Yours shadows it");
        type("Content", "Be warm.");
        press("Save");
        see("This shadows the system skill", "Be warm.");
        press("Retire");
        press("Retire");
        see("New skill", "System");
        assertThat(runtime.skills().find("org/tone").orElseThrow().skill().body())
                .isEqualTo("Be formal.");
    }

    @Test
    void aBacktestReportIsReadAndDeleted() throws Exception {
        Instant from = Instant.parse("2025-03-03T00:00:00Z");
        start(builder -> builder.tools(AlertTools.create())
                .model(ScriptedModel.of(
                        call(
                                "alert_conversation",
                                Map.of("conversationId", "5", "tag", "odd", "title", "Would have alerted")),
                        say("Done."))));
        runtime.backtests()
                .save(runtime.backtests()
                        .run(Backtest.builder(JdbcStore::temporary)
                                .agents(List.of(AUDITOR.toBuilder()
                                        .tools("alert_conversation")
                                        .triggers(
                                                Trigger.event("ticket_updated").withSubject("id"))
                                        .build()))
                                .period(from, from.plus(Duration.ofDays(7)))
                                .events(List.of(Event.of("ticket_updated", Map.of("id", 5))
                                        .withTime(from.plusSeconds(60))))
                                .build()));

        open("/backtests");
        press("Mar 3 to Mar 10, 2025");
        see("1 event replayed", "Would have alerted");
        press("Delete");
        press("Delete");
        see("No reports yet");
    }
}
