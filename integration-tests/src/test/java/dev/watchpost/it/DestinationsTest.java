package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.watchpost.AgentRuntime;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.alert.Alert;
import dev.watchpost.alert.Alerts;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Review;
import dev.watchpost.alert.Severity;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.notifiers.PagerDutyNotifier;
import dev.watchpost.slack.SlackNotifier;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.testkit.ScriptedModel;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One alert for several places, through several notifiers. */
class DestinationsTest extends OnBothDatabases {
    private static final String BOTH =
            "alerts:\n  tags: {urgent: {severity: critical, to: ['#support', 'Pager: support']}}\n";

    private final RecordingNotifier pager = new RecordingNotifier();
    private RecordingNotifier chat;
    private Tickets tickets;

    private Alerts start(int urgent, String block) {
        return start(urgent, block, builder -> {});
    }

    private Alerts start(int urgent, String block, Consumer<RuntimeBuilder> more) {
        chat = test.notifier();
        tickets = new Tickets(folder).urgent(urgent);
        AgentDefinition watcher = agent("watcher", "model: none\n" + Tickets.WATCH + block);
        return test.start(builder ->
                        more.accept(builder.data(tickets.data()).agents(watcher).notifier("pager", pager)))
                .alerts();
    }

    @Test
    void eachDestinationGetsTheAlertOnceAndResolvingReachesThemAll() {
        Alerts alerts = start(2, BOTH + "limits: {alerts: 2}");
        pager.loseNextReply();
        test.run("watcher");
        test.run("watcher");
        test.clock().advance(Duration.ofMinutes(5));

        assertThat(chat.posted())
                .extracting(Notification::channel, Notification::title)
                .containsExactly(tuple("#support", "Urgent: Ticket 1"), tuple("#support", "Urgent: Ticket 2"));
        assertThat(pager.posted())
                .extracting(Notification::channel, Notification::title, Notification::severity)
                .containsExactly(
                        tuple("support", "Urgent: Ticket 1", Severity.CRITICAL),
                        tuple("support", "Urgent: Ticket 2", Severity.CRITICAL));
        assertThat(alerts.get(pager.posted().get(0).id()).origin())
                .hasValue(chat.posted().get(0).id());

        alerts.resolve(1, "ana");
        test.clock().runDue();

        assertThat(List.of(chat, pager))
                .allSatisfy(notifier -> assertThat(verdicts(notifier)).containsExactly("Resolved", ""));
    }

    @Test
    void aDestinationThatIsDownHoldsUpNoOtherAndLearnsTheVerdictWhenItIsBack() {
        Alerts alerts = start(1, BOTH + "  escalate: {after: 10m, to: U1LEAD}");
        chat.retryNext(Duration.ofHours(1));
        test.run("watcher");
        assertThat(pager.posted()).hasSize(1);

        test.clock().advance(Duration.ofMinutes(10));
        assertThat(postedTitles()).containsExactly("No owner after 10m: Urgent: Ticket 1");
        alerts.resolve(1, "ana");
        test.clock().advance(Duration.ofHours(1));

        assertThat(chat.posted().get(1).verdict()).hasValue("Resolved");
        assertThat(alerts.review(1).status()).isEqualTo(Review.Status.RESOLVED);
    }

    @Test
    void theTagIsKeptIfOneDestinationHasTheAlertAndTheOthersLossIsReported() {
        Alerts alerts =
                start(1, BOTH + "  escalate: {after: 10m, to: U1LEAD}", builder -> builder.operatorChannel("#ops"));
        chat.rejectNext("no such channel");
        test.run("watcher");
        test.run("watcher");
        test.clock().advance(Duration.ofMinutes(10));

        assertThat(pager.posted()).hasSize(1);
        assertThat(chat.posted()).extracting(Notification::channel).containsExactly("#ops", "U1LEAD");
        Alert lost = alerts.undelivered(Query.all()).items().get(0);
        alerts.resend(lost.id(), "ana");
        test.clock().runDue();

        assertThat(chat.posted()).extracting(Notification::channel).containsExactly("#ops", "U1LEAD", "#support");
    }

    @Test
    void theTagIsFreedOnceEveryDestinationHasRefused() {
        start(1, BOTH);
        chat.rejectNext("no such channel");
        pager.retryNext(Duration.ofMinutes(1)).rejectNext("no such service");
        test.run("watcher");
        assertThat(test.runtime().tags(1)).containsExactly("watcher/urgent");

        test.clock().advance(Duration.ofMinutes(1));
        assertThat(test.runtime().tags(1)).isEmpty();
        test.run("watcher");

        assertThat(List.of(chat, pager))
                .allSatisfy(notifier -> assertThat(notifier.posted()).hasSize(1));
    }

    @Test
    void eachNotifierKeepsItsOwnPace() {
        pager.pace(Duration.ofSeconds(5));
        start(3, BOTH);
        test.run("watcher");

        assertThat(chat.posted()).hasSize(3);
        assertThat(pager.posted()).hasSize(1);
    }

    @Test
    void anEscalationReachesEachDestinationAndItsPageEndsWithTheAlert() {
        Alerts alerts = start(1, "alerts: {escalate: {after: 2h, to: [U1LEAD, 'pager:leads', u1lead]}}");
        test.run("watcher");
        test.clock().advance(Duration.ofDays(1));
        alerts.resolve(1, "ana");
        test.clock().runDue();

        assertThat(chat.posted()).extracting(Notification::channel).containsExactly("#alerts", "U1LEAD");
        assertThat(verdicts(chat)).containsExactly("Resolved", "");
        assertThat(verdicts(pager)).containsExactly("Resolved");
    }

    @ParameterizedTest
    @CsvSource({"critical, 2", "warning, 0", "Info, 0"})
    void onlyACriticalAlertAndItsEscalationIgnoreQuietHours(String severity, int posted) {
        start(1, """
                alerts:
                  tags: {urgent: {severity: %s}}
                  quiet_hours: {from: "12:00", to: "18:00", zone: UTC}
                  escalate: {after: 1h, to: U1LEAD}""".formatted(severity));
        test.run("watcher");

        test.clock().advance(Duration.ofHours(4));
        assertThat(chat.posted()).hasSize(posted);
        test.clock().advance(Duration.ofHours(2));
        assertThat(chat.posted())
                .hasSize(2)
                .allMatch(message -> message.severity().name().equalsIgnoreCase(severity));
    }

    @Test
    void aBaselinePagesNobody() {
        start(3, BOTH + "  baseline: true");
        test.run("watcher");

        assertThat(chat.posted()).extracting(Notification::channel).containsExactly("#support");
        assertThat(pager.attempts()).isEmpty();
    }

    @Test
    void anAgentInShadowRecordsAnAlertOnce() {
        Alerts alerts = start(1, BOTH + "status: shadow");
        test.run("watcher");

        assertThat(alerts.list(Query.all()).items()).extracting(Alert::state).containsExactly(DeliveryState.SHADOWED);
    }

    @Test
    void alertsAndApprovalRequestsLinkToTheConsole() {
        Agent asks = inJava(agent("asks", "autonomy: review_all\noutput_kind: note"), context -> {
            context.alerts().alert("a&b #1", "odd", "Odd", "");
            return "A note";
        });
        start(0, "", builder -> builder.agents(asks).consoleUrl(URI.create("https://ops.example/watchpost/#/runs")));
        test.run("asks");

        assertThat(chat.posted())
                .extracting(message -> message.consoleLink().orElseThrow().toString())
                .containsExactly(
                        "https://ops.example/watchpost/#/trail?subject=a%26b+%231",
                        "https://ops.example/watchpost/#/approvals");
    }

    @Test
    void aDestinationThatCouldNeverWorkIsRefusedBeforeTheStart() {
        RuntimeBuilder builder = AgentRuntime.builder()
                .store(store)
                .model(ScriptedModel.of())
                .notifier(SlackNotifier.builder().token("xoxb-made-up").build())
                .notifier(
                        "pagerduty",
                        PagerDutyNotifier.builder()
                                .service("support", "0".repeat(32))
                                .build())
                .operatorChannel("pagerduty:ops")
                .agents(agent(
                        "watcher", "alerts: {tags: {a: {to: ['pagerduty:suport', 'pagerdutty:support', '#fine']}}}"));

        assertThatThrownBy(builder::build)
                .isInstanceOfSatisfying(
                        InvalidInputException.class,
                        e -> assertThat(e.problems()).hasSize(3))
                .hasMessageContainingAll(
                        "pagerduty:ops",
                        "did you mean 'support'",
                        "no notifier named 'pagerdutty'",
                        "the named notifiers are pagerduty");
    }

    private static List<String> verdicts(RecordingNotifier notifier) {
        return notifier.showing().values().stream()
                .map(message -> message.verdict().orElse(""))
                .toList();
    }
}
