package dev.watchpost.web.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.alert.Review;
import dev.watchpost.run.Approval;
import dev.watchpost.skill.Skill;
import dev.watchpost.workflow.WorkflowDefinition;
import dev.watchpost.workflow.WorkflowStep;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** What an operator has typed, and what others depend on, is not lost unawares. */
class KeptWorkBrowserTest extends DeskBrowserTest {
    @Test
    void typedTextOutlastsATabBackAnEndedSignInAndAConflict() {
        save(watcher(OPEN_TICKETS));
        open("/agents/watcher/definition");
        type("Description", "Half a thought");

        press("Memory");
        see("It remembers nothing yet");
        browser.navigate().back();
        see("This is what you typed earlier");
        browser.executeCdpCommand("Network.clearBrowserCookies", Map.of());
        press("Save");
        see("Access token");
        signInAgain();
        open("/agents/watcher/definition");
        assertThat(field("Description").getDomProperty("value")).isEqualTo("Half a thought");

        save(watcher(OPEN_TICKETS).channel("#theirs"));
        press("Save");
        see("someone else changed this first");
        press("Save");
        see("Version 3");
        assertThat(stored("watcher").description()).isEqualTo("Half a thought");
        assertThat(stored("watcher").channel()).contains("#theirs");
        press("Definition");
        field("Description");
        assertThat(pageText()).doesNotContain("typed earlier");
    }

    @Test
    void aDialogsTextOutlastsEscapeAndSomebodyElsesDecision() {
        askForApproval(201, 201);
        open("/approvals");
        press("Reject…");
        type("Reason", "Too long" + Keys.ESCAPE);
        seeNo("The agent is told this");
        press("Reject…");

        tenant.approvals().approve(approvals(Approval.State.PENDING).get(0).id(), "ben");
        press("Reject");

        see("Approved by ben");
        assertThat(field("Reason").getDomProperty("value")).isEqualTo("Too long");
    }

    @Test
    void aFlaggedTicketIsFoundResolvedAndReopenedWithTheFocusNearby() {
        flagTheOpenTickets();
        open("/alerts/subjects");
        type("Ticket id", "#203" + Keys.ENTER);
        seeNo("Ticket 204 waits");
        see("Ticket 203 waits", "Nobody has replied.");

        button("Resolve").sendKeys(Keys.ENTER);
        see("by olga");
        until("the focus to stay in the row", () -> (Boolean) browser.executeScript(
                "return document.activeElement.closest('tr') != null && document.activeElement.tagName != 'BUTTON'"));
        press("Reopen");
        press("Reopen");

        until("the reopening", () -> tenant.alerts().review("203").status() == Review.Status.UNRESOLVED);
        press("203");
        see("Reopened by olga");
    }

    @Test
    void inheritedTextIsExtendedAndOtherScriptsAreUnderstood() {
        openTheCanvas();
        press("Content of Billing");
        type("Never", "Promise a date.");
        see("1 line of it will not apply here");
        press("Keep the inherited Never too");
        press("Save content");
        see("Saved the content");
        assertThat(behaviour().at("/cases/billing/never")).hasToString("[\"Name a competitor.\",\"Promise a date.\"]");

        press("Add a case");
        type("Name", "返金");
        labelled("Keywords").sendKeys("返金，払い戻し、返品");
        press("Add case");
        see("返金 or 払い戻し or 返品", "u8fd4-91d1");

        new Actions(browser)
                .keyDown(Keys.CONTROL)
                .sendKeys("z")
                .keyUp(Keys.CONTROL)
                .perform();
        see("Undone: Added 返金");
    }

    @Test
    void deletingAnAgentNamesItsWorkflowAndItsSlugIsRemembered() {
        save(AgentDefinition.builder("writer").instructions("Write."));
        tenant.workflows()
                .save(
                        WorkflowDefinition.builder("notes")
                                .name("Release notes")
                                .steps(WorkflowStep.builder("draft").agent("writer"))
                                .build(),
                        0,
                        "ben");
        open("/agents/writer/definition");

        press("Delete agent");
        see("will fail without it: Release notes");
        press("Delete agent");
        press("New agent");
        type("Slug", "writer");

        see("A deleted agent had this slug");
    }

    @Test
    void aRetiredSkillIsReadAndBroughtBack() {
        tenant.skills().save(Skill.of("tone", "How to write", "Be formal."), 0, "ben");
        tenant.skills().retire("tone", "ben");
        open("/skills");

        press("tone");
        see("Retired", "Be formal.", "Version 1");
        press("Bring back");
        press("Save");

        see("Version 3", "Yours");
    }
}
