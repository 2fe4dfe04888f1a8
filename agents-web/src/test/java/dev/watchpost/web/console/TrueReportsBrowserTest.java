package dev.watchpost.web.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.alert.Silence;
import dev.watchpost.backtest.Backtest;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.run.Approval;
import dev.watchpost.run.RunRequest;
import dev.watchpost.skill.Skill;
import dev.watchpost.store.Query;
import dev.watchpost.trigger.Event;
import dev.watchpost.trigger.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

/** What a page says is so. */
class TrueReportsBrowserTest extends DeskBrowserTest {
    @Test
    void theOverviewCountsAllThatWaitsWorstFirst() {
        flagTheOpenTickets();
        askForApproval(1, 23);

        open("/runs");
        press("Overview");

        see("7 flagged tickets with no owner", "23 requests waiting for approval", "and 20 more");
        assertThat(pageText()).containsSubsequence("7 flagged", "23 requests");
    }

    @Test
    void aRunShowsItsSqlItsRowsAndWhyAnAlertWasRefused() {
        String strangers = "SELECT id + 700 AS subject, customer FROM tickets WHERE id = 201";
        save(watcher(strangers));
        String refused = finish(RunRequest.of("watcher"));
        String overflow = "SELECT abs(-9223372036854775807 - 1) AS subject FROM tickets";
        save(watcher(overflow));
        String failed = finish(RunRequest.of("watcher"));

        open("/runs/" + refused);
        see(strangers, "Customer 201", "1 alert refused", "The host knows no subject 901");

        open("/runs/" + failed);
        see(overflow, "Watch failed");
        assertThat(pageText()).doesNotContain("nothing to do");
    }

    @Test
    void aTicketWithNoAlertIsToldFromOneThatDoesNotExist() {
        flagTheOpenTickets();

        open("/trail?subject=208");
        see("Watcher", "Last looked", "Does not return it now");
        press("SQL");
        see(OPEN_TICKETS);
        assertThat(pageText()).doesNotContain("knows no ticket");

        open("/trail?subject=203");
        see("Returns it now", "Customer 203", "Already tagged");
        open("/trail?subject=999");
        see("The host knows no ticket 999");
    }

    @Test
    void changesNameTheTicketAndItsOwnerUntilItIsErased() {
        flagTheOpenTickets();
        tenant.alerts().assign("203", "U-ANN", "olga");
        tenant.alerts().resolve("203", "olga");
        Silence silence = tenant.alerts()
                .silence(Silence.Scope.of(null, "waiting", "203"), Instant.now().plusSeconds(600), "", "olga");
        tenant.alerts().lift(silence.id(), "olga");

        open("/changes");
        see("Assigned alerts on 203 to U-ANN", "Resolved alerts on 203", "Lifted silence waiting on 203");
        assertThat(find(By.linkText("203")).getDomAttribute("href")).isEqualTo("#/trail?subject=203");

        tenant.erase("203");
        browser.navigate().refresh();
        see("Watcher");
        assertThat(pageText()).doesNotContain("U-ANN", "on 203");
    }

    @Test
    void aSilenceAppliesOrWarnsThatItMayNot() {
        save(watcher(OPEN_TICKETS));
        open("/alerts/silences");
        press("New silence");
        type("Subject", "#203");
        press("Silence");
        see("by olga");
        finish(RunRequest.of("watcher"));
        assertThat(tenant.alerts().list(Query.all()).items()).hasSize(6);

        press("New silence");
        type("Tag", "wiating");
        press("Silence");
        see("This may hold back nothing: no agent that it covers is known to use the tag 'wiating'", "'waiting'");
    }

    @Test
    void aTrialWarnsOfASubjectPathThatFindsNoId() {
        save(watcher(OPEN_TICKETS));
        tenant.publish(Event.of("ticket_updated", Map.of("ticket", Map.of("id", 203))));
        open("/agents/watcher/triggers");
        press("Add event trigger");
        type("Event type", "ticket_updated");

        type("Subject", "tickt.id");
        press("Try on recent events");
        see("None of them would start a run");

        type("Subject", "ticket.id");
        press("Try on recent events");
        see("1 of 1 match");
        assertThat(pageText()).doesNotContain("would start");
    }

    @Test
    void rejectionsAreDecisionsAndNoFailures() {
        askForApproval(201, 203);
        approvals(Approval.State.PENDING)
                .forEach(approval -> tenant.approvals().reject(approval.id(), "olga", "Not now."));

        open("/runs");
        see("Rejected");
        assertThat(browser.findElements(By.cssSelector("main .chip.bad"))).isEmpty();
        press("Overview");
        see("Nothing needs you", "0 failed");
        assertThat(tenant.operations().failureStreaks()).isEmpty();
    }

    @Test
    void theCauseOfARefusedSaveIsInView() {
        useAPhone();
        openTheCanvas();
        press("Content of Billing");
        browser.executeScript("arguments[0].value = 'x'.repeat(2000)", field("Goal"));
        field("Goal").sendKeys("x");
        press("Save content");
        until("the cause to be in view", () -> isInReach(browser.findElement(By.cssSelector(".panel [role=alert]"))));

        open("/agents/+");
        type("Slug", "staff-assistant");
        type("Instructions", "Help.");
        press("Create");
        see("The name 'staff-assistant' is taken by another agent");

        tenant.skills().save(Skill.of("tone", "How to write", "Be formal."), 0, "ben");
        open("/skills");
        press("New skill");
        type("Name", "tone");
        type("Description", "Another");
        type("Content", "Be warm.");
        press("Save");
        see("The name 'tone' is taken by another skill");
    }

    @Test
    void aBacktestIsHeadedByTheDaysOfItsZone() {
        ZoneId tokyo = ZoneId.of("Asia/Tokyo");
        Instant from = Instant.parse("2025-03-02T15:00:00Z");
        tenant.backtests()
                .save(tenant.backtests()
                        .run(Backtest.builder(JdbcStore::temporary)
                                .agents(List.of(AgentDefinition.builder("idle")
                                        .instructions("Wait.")
                                        .triggers(Trigger.event("ping"))
                                        .build()))
                                .period(from, from.plus(Duration.ofDays(2)))
                                .zone(tokyo)
                                .events(List.of(Event.of("ping", Map.of()).withTime(from.plusSeconds(60))))
                                .build()));

        open("/backtests");

        see("Mar 3 to Mar 5, 2025");
    }
}
