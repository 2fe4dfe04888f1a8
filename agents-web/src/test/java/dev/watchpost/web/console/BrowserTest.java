package dev.watchpost.web.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.AgentRuntime;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.web.TestServer;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.support.ui.Select;
import org.openqa.selenium.support.ui.WebDriverWait;

/**
 * A real browser on a console whose runtime has real workers. Things are found by the words that a person would look
 * for, inside the open dialog if there is one. A script error or a breach of the content security policy fails the test.
 */
@Tag("slow")
abstract class BrowserTest {
    ChromeDriver browser;

    @RegisterExtension
    final BeforeEachCallback chromium = context -> browser = Chromium.shared(context);

    final RecordingNotifier notifier = new RecordingNotifier();
    final TokenAuthenticator tokens = TokenAuthenticator.builder().build();
    AgentRuntime runtime;
    TestServer server;

    /** Starts the runtime and the console, and signs in as the operator {@code olga}. */
    void start(Consumer<RuntimeBuilder> configuration) throws Exception {
        RuntimeBuilder builder = AgentRuntime.builder()
                .store(JdbcStore.temporary())
                .notifier(notifier)
                .drainTime(Duration.ofSeconds(1));
        configuration.accept(builder);
        runtime = builder.build();
        runtime.start();
        server = TestServer.start(
                TestServer.Kind.JDK,
                "/ops/console",
                OperatorConsole.builder(runtime).authenticator(tokens).build());
        signIn(ConsoleUser.operator("olga"));
    }

    @AfterEach
    void stop() {
        if (server != null) {
            List<LogEntry> errors = browser.manage().logs().get("browser").getAll();
            browser.get("about:blank");
            release();
            assertThat(errors)
                    .map(LogEntry::getMessage)
                    .allMatch(message -> message.matches(".*/api/.*Failed to load resource.*"));
        }
    }

    void release() {
        server.close();
        runtime.close();
    }

    void signIn(ConsoleUser user) {
        browser.get("about:blank");
        browser.get(tokens.oneTimeLink(server.uri(""), user).toString());
        find(By.cssSelector(".shell"));
    }

    /** Goes to a route such as {@code /agents}. */
    void open(String route) {
        browser.get(server.uri("/#" + route).toString());
    }

    /** Presses the first button, link or switch with this text or label. */
    void press(String words) {
        String own = "[normalize-space()=\"%s\" or @aria-label=\"%s\"]".formatted(words, words);
        until("to press " + words, () -> {
            scope().findElement(By.xpath(".//*[self::button or self::a or self::summary]" + own))
                    .click();
            return true;
        });
    }

    WebElement field(String label) {
        return until(
                "the field " + label,
                () -> browser.findElement(
                        By.id(scope().findElement(By.xpath(".//label[normalize-space()=\"" + label + "\"]"))
                                .getDomAttribute("for"))));
    }

    /** Replaces what the field with this label holds. */
    void type(String label, String text) {
        field(label).sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.DELETE, text);
    }

    void choose(String label, String option) {
        until("the option " + option, () -> {
            new Select(field(label)).selectByVisibleText(option);
            return true;
        });
    }

    WebElement find(By locator) {
        return until(locator.toString(), () -> browser.findElement(locator));
    }

    /** Waits until the page shows all of these. */
    void see(String... texts) {
        until("to see " + List.of(texts), () -> Stream.of(texts).allMatch(pageText()::contains));
    }

    void seeNo(String text) {
        until("not to see " + text, () -> !pageText().contains(text));
    }

    /** Waits for a result other than null and false. */
    <T> T until(String what, Supplier<T> condition) {
        return new WebDriverWait(browser, Duration.ofSeconds(30), Duration.ofMillis(50))
                .ignoring(WebDriverException.class)
                .withMessage(() -> what + "; errors: "
                        + browser.manage().logs().get("browser").getAll() + "; the page shows:\n" + pageText())
                .until(driver -> condition.get());
    }

    String pageText() {
        return browser.findElement(By.tagName("body")).getText();
    }

    private WebElement scope() {
        List<WebElement> open = browser.findElements(By.cssSelector("body, dialog[open]"));
        return open.get(open.size() - 1);
    }
}
