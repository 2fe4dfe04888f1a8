package dev.watchpost.web.console;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.TenantScope;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.Autonomy;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.internal.Json;
import dev.watchpost.run.Approval;
import dev.watchpost.run.RunRequest;
import dev.watchpost.store.Query;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;

/** A browser on the {@link SharedDesk}, signed in to a tenant that is this test's alone. */
abstract class DeskBrowserTest extends BrowserTest {
    static final String OPEN_TICKETS =
            "SELECT id AS subject, customer FROM tickets WHERE status = 'open' AND {{subject id}}";
    static final String CANVAS = "/agents/reception/behaviour";

    private SharedDesk desk;
    TenantScope tenant;

    @RegisterExtension
    final BeforeEachCallback sharedDesk = context -> desk = SharedDesk.of(context);

    @BeforeEach
    void signInToANewTenant() {
        runtime = desk.runtime();
        server = desk.server();
        tenant = runtime.tenant("t" + UUID.randomUUID());
        signInAgain();
    }

    void signInAgain() {
        browser.get(desk.tokens()
                .oneTimeLink(server.uri(""), ConsoleUser.operator("olga").withTenant(tenant.tenant()))
                .toString());
        find(By.cssSelector(".shell"));
    }

    @Override
    void release() {
        browser.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
    }

    void useAPhone() {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 390, "height", 700, "deviceScaleFactor", 1, "mobile", false));
    }

    /** An agent that alerts on each row of this query, with no model. */
    static AgentDefinition.Builder watcher(String sql) {
        return AgentDefinition.builder("watcher")
                .name("Watcher")
                .noModel()
                .channel("#desk")
                .watch(WatchQuery.of("waiting", sql)
                        .withTitle("Ticket {subject} waits")
                        .withSummary("Nobody has replied."));
    }

    void save(AgentDefinition.Builder agent) {
        AgentDefinition definition = agent.build();
        int version = tenant.agents().list().stream()
                .filter(stored -> stored.definition().slug().equals(definition.slug()))
                .mapToInt(stored -> stored.version())
                .sum();
        tenant.agents().save(definition, version, "ben");
    }

    AgentDefinition stored(String slug) {
        return tenant.agents().get(slug).definition();
    }

    String finish(RunRequest request) {
        return tenant.runs().await(tenant.run(request), Duration.ofSeconds(30)).id();
    }

    /** Has the watcher alert on the seven open tickets. */
    void flagTheOpenTickets() {
        save(watcher(OPEN_TICKETS));
        finish(RunRequest.of("watcher"));
        until("the alerts", () -> tenant.alerts().reviews(Query.all()).items().size() == 7);
    }

    /** Has an agent ask for approval once about each of these subjects. */
    void askForApproval(int from, int to) {
        save(AgentDefinition.builder("writer")
                .instructions("Write.")
                .outputKind("note")
                .autonomy(Autonomy.REVIEW_ALL));
        IntStream.rangeClosed(from, to)
                .mapToObj(subject -> tenant.run(RunRequest.of("writer").withSubject("" + subject)))
                .toList()
                .forEach(id -> tenant.runs().await(id, Duration.ofSeconds(30)));
    }

    List<Approval> approvals(Approval.State state) {
        return tenant.approvals().list(Query.all().state(state)).items();
    }

    void openTheCanvas() {
        tenant.behaviours().save(Bakery.RECEPTION, Json.parse(Bakery.DOCUMENT), 0, "ben");
        open(CANVAS);
    }

    ObjectNode behaviour() {
        return tenant.behaviours().get(Bakery.RECEPTION).behaviour().toJson();
    }

    WebElement button(String words) {
        return find(By.xpath("//button[normalize-space()='" + words + "']"));
    }

    WebElement labelled(String label) {
        return find(By.cssSelector("[aria-label='" + label + "']"));
    }

    /** Whether a press on the middle of an element would reach it, without scrolling. */
    boolean isInReach(WebElement element) {
        return (Boolean) browser.executeScript("""
                const { x, y, width, height } = arguments[0].getBoundingClientRect();
                return arguments[0].contains(document.elementFromPoint(x + width / 2, y + height / 2));""", element);
    }
}
