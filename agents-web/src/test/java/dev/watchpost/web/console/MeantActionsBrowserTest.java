package dev.watchpost.web.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.alert.Review;
import dev.watchpost.alert.Silence;
import dev.watchpost.internal.Json;
import dev.watchpost.run.Approval;
import dev.watchpost.run.RunRequest;
import dev.watchpost.store.Query;
import dev.watchpost.trigger.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/** A press does what the operator meant by it, and no more. */
class MeantActionsBrowserTest extends DeskBrowserTest {
    private static final String VIP = "/memories/notes/vip.md";

    @Test
    void aSecondClickOnApproveApprovesNothingMore() {
        askForApproval(201, 202);
        open("/approvals");

        clickTwice(button("Approve"), () -> approvals(Approval.State.APPROVED).size() == 1);

        assertThat(approvals(Approval.State.PENDING)).hasSize(1);
        see("Approved by olga");
    }

    @Test
    void aSecondClickOnResolveOrLiftChangesNothingMore() {
        flagTheOpenTickets();
        open("/alerts/subjects");
        Query resolved = Query.all().state(Review.Status.RESOLVED);
        clickTwice(
                find(By.xpath("(//button[.='Resolve'])[2]")),
                () -> tenant.alerts().reviews(resolved).items().size() == 1);
        assertThat(tenant.alerts().reviews(resolved).items()).hasSize(1);

        for (String subject : List.of("201", "202")) {
            tenant.alerts()
                    .silence(
                            Silence.Scope.of(null, null, subject), Instant.now().plusSeconds(600), "", "ben");
        }
        open("/alerts/silences");
        clickTwice(button("Lift"), () -> tenant.alerts().silences().size() == 1);
        assertThat(tenant.alerts().silences()).hasSize(1);
    }

    @Test
    void aSecondClickOnUndoOrSendDoesNothing() {
        openTheCanvas();
        press("Enable Billing");
        clickTwice(
                button("Undo"), () -> tenant.behaviours().get(Bakery.RECEPTION).version() == 3);
        assertThat(tenant.behaviours().get(Bakery.RECEPTION).version()).isEqualTo(3);

        type("Message", "Hello");
        WebElement send = button("Send");
        send.click();
        see("A scripted answer");
        // The reply may be quicker than the second half of a double click.
        browser.executeScript(
                "arguments[0].dispatchEvent(new MouseEvent('click', {bubbles: true, cancelable: true, detail: 2}))",
                send);
        settle();
        assertThat(tenant.runs().list(Query.all()).items()).hasSize(1);
    }

    @Test
    void aRequestThatArrivesDoesNotSlideUnderThePointer() {
        askForApproval(201, 201);
        open("/approvals");
        new Actions(browser).moveToElement(button("Approve")).perform();

        askForApproval(202, 202);
        until(
                "the refresh",
                () -> pageText().contains("Show 1 more") || pageText().contains("202"));
        new Actions(browser).click().perform();

        until("a decision", () -> !approvals(Approval.State.APPROVED).isEmpty());
        assertThat(approvals(Approval.State.APPROVED).get(0).subject()).contains("201");
        press("Show 1 more");
        see("202");
    }

    @Test
    void onlyTheMemoryThatIsShownIsDeleted() {
        save(watcher(OPEN_TICKETS).status(AgentStatus.SHADOW));
        tenant.memory("watcher").create("live", VIP, "Live note");
        tenant.shadowMemory("watcher").create("shadow", VIP, "Shadow note");
        open("/agents/watcher/memory");
        see("Shadow note");

        press("Go live");
        press("Go live");
        see("Live note");

        save(watcher(OPEN_TICKETS).status(AgentStatus.SHADOW));
        press("Delete");
        press("Delete");
        see("Shadow note");
        assertThat(tenant.shadowMemory("watcher").view(VIP)).isPresent();
        assertThat(tenant.memory("watcher").view(VIP)).isPresent();
    }

    @Test
    void restoringAVersionLeavesStatusAndTriggers() {
        save(watcher(OPEN_TICKETS).description("Old text").status(AgentStatus.SHADOW));
        save(watcher(OPEN_TICKETS).description("New text").triggers(Trigger.cron("0 9 1 1 *", ZoneOffset.UTC)));
        open("/agents/watcher/history");

        press("Restore");
        press("Restore");
        see("Version 3");

        assertThat(stored("watcher").description()).isEqualTo("Old text");
        assertThat(stored("watcher").status()).isEqualTo(AgentStatus.ACTIVE);
        assertThat(stored("watcher").triggers()).hasSize(1);
        press("Triggers");
        assertThat(find(By.cssSelector(".chip time")).getText())
                .matches("[A-Z][a-z]{2}, (Jan 1|Dec 31), .*M [A-Z]{2,}.*");
    }

    @Test
    void theCloneOfAShadowAgentSendsNothing() {
        save(watcher(OPEN_TICKETS).status(AgentStatus.SHADOW));
        open("/agents/watcher");
        press("Clone");
        press("Clone");
        see("Copy of Watcher", "Paused");

        press("Run now");
        press("Start");
        see("Raised 7 alerts");
        assertThat(tenant.alerts().list(Query.all()).items())
                .hasSize(7)
                .allMatch(alert -> alert.state().name().equals("SHADOWED"));

        open("/agents/watcher-copy");
        press("Resume");
        see("Go live");
    }

    @Test
    void pausedInTheEditorIsAnOperatorsPauseThatRemembersShadow() {
        save(watcher(OPEN_TICKETS).status(AgentStatus.SHADOW));
        open("/agents/watcher/definition");

        choose("Status", "Paused");
        press("Save");
        see("Versions");

        assertThat(tenant.agents().isPausedByOperator("watcher")).isTrue();
        press("Resume");
        see("Go live");
    }

    @Test
    void twoEditsOfOneFieldClashAndAnEarlierVersionComesBack() {
        openTheCanvas();
        press("Content of Billing");
        type("Goal", "Mine.");
        ObjectNode theirs = behaviour();
        theirs.withObject("/cases/billing").put("goal", "Theirs.");
        tenant.behaviours().save(Bakery.RECEPTION, theirs, 1, "ben");

        press("Save content");
        see("Not saved: ben saved version 2 first");
        press("Save content");
        settle();
        assertThat(behaviour().at("/cases/billing/goal").asText()).isEqualTo("Theirs.");
        assertThat(find(By.className("clash")).getText()).contains("Goal", "Theirs.", "Mine.");
        press("Keep mine");
        press("Save content");
        see("Version 3 by olga");
        assertThat(behaviour().at("/cases/billing/goal").asText()).isEqualTo("Mine.");

        press("Earlier versions");
        press("Restore");
        press("Restore");
        see("Restored version 2");
        assertThat(behaviour()).isEqualTo(theirs);
    }

    @Test
    void twoEditsOfOneRuleClash() {
        openTheCanvas();
        find(By.cssSelector("[data-key=catering] .open-rule")).click();
        labelled("Keywords").sendKeys("picnic");
        tenant.behaviours().save(Bakery.RECEPTION, Json.parse(Bakery.DOCUMENT.replace("buffet", "banquet")), 1, "ben");

        press("Save case");
        see("Not saved: ben saved version 2 first");
        press("Save case");
        settle();

        assertThat(behaviour().toString()).contains("banquet").doesNotContain("picnic");
        see("text has banquet", "text has buffet or picnic");
    }

    @Test
    void onAPhoneNothingLiesOverSaveContent() {
        useAPhone();
        openTheCanvas();
        press("Add a case");
        type("Name", "Cakes");
        labelled("Keywords").sendKeys("cake");
        press("Add case");
        press("Content of Cakes");
        type("Goal", "Sell one.");

        assertThat(isInReach(button("Save content"))).isTrue();
        assertThat(button("Save content").getRect().getHeight()).isGreaterThanOrEqualTo(44);
        press("Save content");
        until("the save", () -> behaviour().at("/cases/cakes/goal").asText().equals("Sell one."));
    }

    @Test
    void silencingAnAlertSilencesItsTicketOnly() {
        save(watcher(OPEN_TICKETS));
        finish(RunRequest.of("watcher").withSubject("203"));
        open("/alerts");

        find(By.cssSelector(".list summary")).sendKeys(Keys.ENTER);
        press("Silence…");
        press("Silence");
        see("In force");

        assertThat(tenant.alerts().silences().get(0).scope())
                .isEqualTo(Silence.Scope.of("watcher", "watcher/waiting", "203"));
    }

    /** Clicks, lets the page take in the result, and clicks again without moving, as a slow double click does. */
    private void clickTwice(WebElement button, Supplier<Boolean> firstDone) {
        new Actions(browser).click(button).perform();
        until("the first click's result", firstDone);
        settle();
        new Actions(browser).click().perform();
        settle();
    }

    /** What is expected is that nothing happens, so there is nothing to wait for but time. */
    private void settle() {
        new Actions(browser).pause(Duration.ofMillis(600)).perform();
    }
}
