package dev.watchpost.notifiers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentContext;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SendResult;
import dev.watchpost.alert.Severity;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.testkit.NotifierContract;
import dev.watchpost.testkit.TestRuntime;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PagerDutyNotifierTest extends NotifierContract {
    private static final String KEY = "madeup".repeat(5) + "01";

    private final LoopbackPagerDuty pagerDuty = new LoopbackPagerDuty();

    @RegisterExtension
    final TestRuntime test = TestRuntime.at(Instant.parse("2026-03-02T09:00:00Z"));

    private final Notifier notifier = newNotifier(pagerDuty.url(), Duration.ofSeconds(20));
    private final Notification page = Notification.builder(Notification.Kind.ALERT, "n1", "acme", "Support")
            .subject("42")
            .tag("sla/breached")
            .severity(Severity.CRITICAL)
            .title("No reply\nin an hour")
            .body("Ana wrote twice.")
            .details(Map.of("body", "Gold"))
            .changedAt(Instant.parse("2026-03-02T09:00:00Z"))
            .link(URI.create("https://desk.example/42"))
            .consoleLink(URI.create("https://ops.example/#/trail?subject=42"))
            .build();

    @AfterEach
    void stop() {
        pagerDuty.close();
    }

    @Override
    protected String serviceUrl() {
        return pagerDuty.url();
    }

    @Override
    protected Notifier newNotifier(String url, Duration timeout) {
        return PagerDutyNotifier.builder()
                .service("support", KEY + "\n")
                .url(url)
                .timeout(timeout)
                .build();
    }

    @Override
    protected String channel() {
        return "support";
    }

    @Override
    protected String secret() {
        return KEY;
    }

    @Override
    protected List<String> shown() {
        return pagerDuty.alerts.stream()
                .map(alert -> alert.at("/payload/summary").asText())
                .toList();
    }

    @Test
    void anAlertIsATrigger() throws IOException {
        notifier.send(page);

        assertThat(pagerDuty.alerts).containsExactly(new ObjectMapper().readTree("""
                {"routing_key": "%s", "dedup_key": "n1", "event_action": "trigger",
                 "client": "Watchpost", "client_url": "https://ops.example/#/trail?subject=42",
                 "links": [{"href": "https://desk.example/42", "text": "View"}],
                 "payload": {"summary": "No reply in an hour", "source": "42", "severity": "critical", "group": "acme",
                   "class": "sla/breached", "timestamp": "2026-03-02T09:00:00Z",
                   "custom_details": {"body": "Ana wrote twice.", "details": {"body": "Gold"}}}}""".formatted(KEY)));
    }

    @Test
    void theRuntimePagesWithinSecondsOfAServerErrorAndResolves() {
        AgentDefinition definition =
                AgentDefinition.builder("sla").channel("pagerduty:support").build();
        AgentRuntime runtime =
                test.start(builder -> builder.notifier("pagerduty", notifier).agents(new Agent() {
                    @Override
                    public AgentDefinition definition() {
                        return definition;
                    }

                    @Override
                    public String run(AgentContext context) {
                        return context.alerts()
                                .alert("42", "breached", "No reply", "")
                                .detail();
                    }
                }));
        pagerDuty.answerNext(500);

        test.run("sla");
        test.clock().advance(Duration.ofSeconds(3));
        assertThat(pagerDuty.open).hasSize(1);
        runtime.alerts().resolve(42, "ana");
        test.clock().runDue();

        assertThat(shown()).containsExactly("No reply");
        assertThat(pagerDuty.open).isEmpty();
    }

    @Test
    void aVerdictResolvesAndAnOwnerDoesNot() {
        notifier.send(page);

        assertThat(notifier.update("n1", page.toBuilder().assignee("ana").build()))
                .isEqualTo(new SendResult.Sent("n1"));
        assertThat(pagerDuty.open).hasSize(1);
        assertThat(notifier.update(
                        "n1", page.toBuilder().verdict("Cleared", null).build()))
                .isEqualTo(new SendResult.Sent("n1"));
        assertThat(pagerDuty.open).isEmpty();
    }

    @Test
    void whatEndedBeforeItWasSentWakesNobody() {
        Notification over = page.toBuilder().verdict("Resolved", "ana").build();

        assertThat(notifier.send(over)).isEqualTo(new SendResult.Sent("n1"));
        assertThat(notifier.lookUp(over, Instant.EPOCH)).isEqualTo(new LookUpResult.Found("n1"));
        assertThat(pagerDuty.alerts).isEmpty();
    }

    @Test
    void aPageFitsWhateverTheHostAndTheTicketHold() {
        Map<String, String> details = IntStream.range(0, 500)
                .boxed()
                .collect(Collectors.toMap(i -> i + "\u0001".repeat(2_000), i -> "\u0001".repeat(2_000)));

        notifier.send(page.toBuilder()
                .body("\u0001".repeat(600_000))
                .details(details)
                .link(URI.create("javascript:alert(1)"))
                .build());

        assertThat(pagerDuty.alerts).singleElement().matches(alert -> !alert.has("links"));
    }

    @Test
    void aProxysWelcomePageIsNoAcceptance() {
        pagerDuty.answerNext(200);

        assertThat(notifier.send(page)).isInstanceOf(SendResult.Unknown.class);
    }

    @Test
    void eachTenantMayHaveItsOwnKey() {
        Function<Function<String, String>, SendResult> sendWith = keys -> PagerDutyNotifier.builder()
                .servicePerTenant("support", keys)
                .url(pagerDuty.url())
                .build()
                .send(page);

        assertThat(sendWith.apply(tenant -> null))
                .isEqualTo(new SendResult.Rejected("tenant acme has no PagerDuty service Support"));
        assertThat(sendWith.apply(tenant -> {
                    throw new IllegalStateException(KEY);
                }))
                .isInstanceOf(SendResult.Retry.class)
                .asString()
                .doesNotContain(KEY);
        assertThat(sendWith.apply(Map.of("acme", KEY)::get)).isInstanceOf(SendResult.Sent.class);
    }

    @Test
    void slipsAreRefusedWhereTheyAreWritten() {
        assertThatThrownBy(() -> notifier.check("suport"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("'support'");
        assertThatThrownBy(() -> PagerDutyNotifier.builder().service("support", "an-api-token"))
                .hasMessageContaining("32 letters and digits")
                .hasMessageNotContaining("an-api-token");
        assertThatThrownBy(() -> PagerDutyNotifier.builder().build()).hasMessageContaining("add at least one");
    }

    @Test
    void aKeyGivenAsTheNameIsNotShown() {
        String key = "a1".repeat(16);

        assertThatThrownBy(() -> PagerDutyNotifier.builder().service(key, "support"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageNotContaining(key);
    }
}
