package dev.watchpost.web.console;

import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.conversation.Rail;
import dev.watchpost.internal.Json;
import dev.watchpost.testkit.ScriptedModel;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

class BehaviourBrowserTest extends BrowserTest {
    private static final String CANVAS = "/agents/reception/behaviour";

    @BeforeEach
    void openTheCanvas() throws Exception {
        start(builder -> Bakery.open(builder).model(ScriptedModel.reacting(turn -> say("A scripted answer"))));
        runtime.behaviours().save(Bakery.RECEPTION, Json.parse(Bakery.DOCUMENT), 0, "ben");
        open(CANVAS);
        see("The topmost matching rule applies", "A save takes effect on the next turn.");
    }

    @Test
    void aCaseIsAddedTakesAMessageIsNamedOnItsRunAndIsDeleted() {
        press("Add a case");
        type("Name", "Crème <b>cakes</b>");
        type("Key", "cakes");
        labelled("Keywords").sendKeys("wedding, \"yes, tiers\"", Keys.ENTER, "gâteau");
        press("Add case");
        see("Added Crème <b>cakes</b>", "wedding or yes, tiers or gâteau");
        assertThat(storedOrder()).endsWith("cakes", "client");

        type("Message", "A WEDDING in June");
        press("Send");
        see("A scripted answer", "Passed over: the sender is not staff");
        assertThat(keys("[data-path=taken]")).containsExactly("cakes");
        assertThat(keys("[data-path=passed]")).containsExactly("internal", "jobSeeker", "billing", "catering");

        press("Open the run");
        see("Routed the message");
        assertThat(find(By.xpath("//dt[.='Case']/../dd")).getText()).isEqualTo("cakes");

        open(CANVAS);
        find(By.xpath("//*[@data-key='cakes']//button[.='Delete']")).click();
        see("Delete the case Crème <b>cakes</b>?");
        assertThat(storedOrder()).contains("cakes");
        press("Delete");
        see("Deleted Crème");
        assertThat(stored().toString()).doesNotContain("cakes");
    }

    @Test
    void aBranchIsAddedGivenContentAndLit() {
        press("Add a branch to Catering");
        type("Name", "Budget known");
        press("Add condition: Known fact");
        labelled("Slot").sendKeys("budget");
        press("Add branch");
        press("Content of Budget known");
        see("Inherited from the company.");
        type("Steps, in order", "Thank them.\n\nOffer a tasting.");
        find(By.xpath("//label[.='Inherit nothing']")).click();
        press("Save content");
        see("Saved the content of Catering › Budget known");
        assertThat(stored().at("/cases/catering/branches/budget-known"))
                .hasToString("{\"steps\":[\"Thank them.\",\"Offer a tasting.\"],\"never\":[]}");

        type("Known: budget", "400");
        type("Message", "A buffet" + Keys.ENTER);
        see("A scripted answer");
        assertThat(keys("[data-path=taken]")).containsExactly("catering", "budget-known");
    }

    @Test
    void aRuleThatIsRefusedStaysOpenAndOneThatIsShadowedIsWarnedOf() {
        find(By.cssSelector("[data-key=catering] .open-rule")).click();
        press("Remove buffet");
        press("Save case");
        see("Condition 1: needs at least one keyword");

        labelled("Keywords").sendKeys("refund now");
        press("Save case");
        see("Unreachable: its messages go to \"billing\" first");

        press("Enable Billing");
        seeNo("Unreachable");
        press("Undo");
        see("Unreachable");
    }

    @Test
    void theKeyboardMovesACaseInOneSaveAndEscapeCancels() {
        labelled("Move Catering").sendKeys(Keys.ARROW_UP);
        seeOrder("internal", "jobSeeker", "catering", "billing", "client");
        pressKeys(Keys.ESCAPE);
        seeOrder("internal", "jobSeeker", "billing", "catering", "client");

        pressKeys(Keys.SPACE, Keys.ARROW_UP, Keys.ARROW_UP, Keys.ENTER);
        see("Moved Catering", "Version 2 by olga");
        assertThat(storedOrder()).containsExactly("catering", "jobSeeker", "internal", "billing", "client");
        assertThat(browser.switchTo().activeElement()).isEqualTo(labelled("Move Catering"));
    }

    @Test
    void draggingMovesACaseAndLeavesTheDetectedOneInPlace() {
        drag("Move Billing", "[data-kind=entry]", "billing", "jobSeeker", "internal", "catering", "client");

        see("Moved Billing");
        assertThat(storedOrder()).containsExactly("billing", "jobSeeker", "internal", "catering", "client");
        seeOrder("billing", "jobSeeker", "internal", "catering", "client");

        press("Undo");
        seeOrder("internal", "jobSeeker", "billing", "catering", "client");
    }

    @Test
    void nothingMovesBelowTheFallback() {
        labelled("Move Billing").sendKeys(Keys.ARROW_DOWN);
        pressKeys(Keys.ARROW_DOWN, Keys.ARROW_DOWN, Keys.ENTER);
        see("Moved Billing");
        assertThat(storedOrder()).endsWith("catering", "billing", "client");

        drag("Move Catering", "[data-kind=fallback] footer", "internal", "jobSeeker", "billing", "catering", "client");
        see("Moved Catering");
        assertThat(storedOrder()).endsWith("billing", "catering", "client");
    }

    @Test
    void eachKindOfNodeOffersOnlyWhatItAllows() {
        assertThat(keys(":has(> .node .grip)")).containsExactly("internal", "billing", "catering");
        assertThat(keys(":has(> .node .switch)")).containsExactly("internal", "jobSeeker", "billing", "catering");
        assertThat(browser.findElements(By.xpath("//*[@data-key][div/footer/button='Delete']")))
                .map(row -> row.getDomAttribute("data-key"))
                .containsExactly("billing", "known-order", "catering");
        assertThat(find(By.cssSelector("[data-key=jobSeeker] .node")).getCssValue("border-style"))
                .isEqualTo("dashed");
        assertThat(labelled("Comment lane").findElements(By.className("rule"))).isEmpty();
        see(Rail.FAIL_SAFE.rule(), Rail.FAIL_SAFE.why());

        press("Moderate comments on whatsapp");
        press("Content of the comment lane");
        type("Goal", "Remove adverts.");
        press("Save content");
        see("Saved the content of Comment moderation");
        assertThat(stored().at("/lanes/comment"))
                .hasToString("{\"goal\":\"Remove adverts.\",\"channels\":{\"whatsapp\":false,\"instagram\":true}}");
    }

    @Test
    void aStaleSaveShowsTheOtherEditAndKeepsWhatWasTyped() {
        press("Content of Billing");
        type("Notes", "Be exact.");
        ObjectNode theirs = stored();
        theirs.withObject("/cases/billing").put("goal", "Offer a credit note.");
        runtime.behaviours().save(Bakery.RECEPTION, theirs, 1, "ben");

        press("Save content");
        see("Not saved: ben saved version 2 first");
        assertThat(field("Goal").getDomProperty("value")).isEqualTo("Offer a credit note.");
        assertThat(stored()).isEqualTo(theirs);

        press("Save content");
        see("Version 3 by olga");
        assertThat(stored().at("/cases/billing"))
                .hasToString("{\"goal\":\"Offer a credit note.\",\"notes\":\"Be exact.\"}");
    }

    @Test
    void aViewerReadsEverythingAndIsOfferedNoChange() {
        signIn(ConsoleUser.viewer("vic"));
        open(CANVAS);
        see("invoice or refund", "a viewer cannot send one");
        assertThat(browser.findElements(By.cssSelector(".behaviour button:not(.open-content)")))
                .isEmpty();

        press("Content of Order known");
        see("Find the invoice.", "from Billing", "Name a competitor.");
        assertThat(browser.findElements(By.cssSelector(".behaviour form"))).isEmpty();
    }

    /** Holds a handle and moves it to the target in steps, as a hand does, and lets go once the order is as expected. */
    private void drag(String handle, String target, String... expected) {
        WebElement grip = labelled(handle);
        int distance =
                find(By.cssSelector(target)).getRect().getY() - grip.getRect().getY();
        browser.executeScript(
                "arguments[0].scrollIntoView({block: 'center'}); scrollBy(0, arguments[1] / 2)", grip, distance);
        Actions hand = new Actions(browser).clickAndHold(grip);
        for (int step = 0; step < 8; step++) {
            hand.moveByOffset(0, distance / 8);
        }
        hand.perform();
        seeOrder(expected);
        new Actions(browser).release().perform();
    }

    private void pressKeys(Keys... keys) {
        new Actions(browser).sendKeys(keys).perform();
    }

    private WebElement labelled(String label) {
        return find(By.cssSelector("[aria-label='" + label + "']"));
    }

    private void seeOrder(String... expected) {
        until(
                "the order " + List.of(expected),
                () -> keys(".stop:not(.sortable-drag)").equals(List.of(expected)));
    }

    /** The keys of the cases and branches that match a selector, from the top. */
    private List<String> keys(String selector) {
        return browser.findElements(By.cssSelector("[data-key]" + selector)).stream()
                .map(row -> row.getDomAttribute("data-key"))
                .toList();
    }

    private ObjectNode stored() {
        return runtime.behaviours().get(Bakery.RECEPTION).behaviour().toJson();
    }

    private List<String> storedOrder() {
        return stored().at("/routing/cases")
                .valueStream()
                .map(each -> each.get("key").asText())
                .toList();
    }
}
