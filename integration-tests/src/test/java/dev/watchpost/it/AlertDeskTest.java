package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.watchpost.TenantScope;
import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.alert.Alerts;
import dev.watchpost.alert.Button;
import dev.watchpost.alert.ButtonPress;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Review;
import dev.watchpost.alert.SendResult;
import dev.watchpost.alert.Silence;
import dev.watchpost.alert.SubjectDetails;
import dev.watchpost.alert.SubjectLookup;
import dev.watchpost.error.ConflictException;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.run.RunStatus;
import dev.watchpost.store.Query;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.webhook.WebhookReply;
import dev.watchpost.webhook.WebhookRequest;
import dev.watchpost.webhook.WebhookResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What an agent's {@code alerts} block, a person's answer and an operator's silence do to alerts. */
class AlertDeskTest extends OnBothDatabases {
    private static final String TWO_TAGS = Tickets.WATCH + """
              - tag: first
                title: "First: {title}"
                sql: SELECT id AS subject, title FROM q_tickets t WHERE {{subject t.id}} AND id = 1
            """;
    private static final String ESCALATES = "alerts: {escalate: {after: 2h, to: U1LEAD}}";

    private final List<String> toldToHost = new ArrayList<>();
    private int hostFailures;
    private Tickets tickets;

    private Alerts start(int urgent, String watch, String block) {
        tickets = new Tickets(folder).urgent(urgent);
        AgentDefinition watcher = agent(
                "watcher", "model: none\ntriggers: {event: ticket_updated, subject: ticket.id}\n" + watch + block);
        return test.start(
                        builder -> builder.data(tickets.data()).agents(watcher).subjects(new Host()))
                .alerts();
    }

    private final class Host implements SubjectLookup {
        @Override
        public Optional<SubjectDetails> find(String tenant, String subject) {
            return Optional.of(SubjectDetails.none());
        }

        @Override
        public void onReview(String tenant, Review review) {
            if (hostFailures-- > 0) {
                throw new IllegalStateException("the host is down");
            }
            toldToHost.add((review.status() + " " + review.assignee().orElse("")).strip());
        }
    }

    private void press(TenantScope scope, Notification on, Button button, String assignee, String pressId) {
        ButtonPress press = ButtonPress.of(on.id(), button, "U1ANA", pressId).withAssignee(assignee);
        WebhookReply reply = scope.receive(
                "slack",
                (request, now) -> WebhookResult.pressed(List.of(press)),
                WebhookRequest.of(Map.of(), new byte[0]));
        assertThat(reply.status()).isEqualTo(200);
    }

    private void press(Notification on, Button button, String assignee, String pressId) {
        press(test.runtime(), on, button, assignee, pressId);
    }

    private Notification posted(int index) {
        return test.notifier().posted().get(index);
    }

    private Collection<Notification> showing() {
        test.clock().runDue();
        return test.notifier().showing().values();
    }

    @Test
    void resolvingOneAlertResolvesItsSubjectAndANewAlertReopensIt() {
        Alerts alerts = start(1, TWO_TAGS, "");
        assertThat(alerts.review(1).status()).isEqualTo(Review.Status.NONE);
        assertThatThrownBy(() -> alerts.resolve(1, "ana")).isInstanceOf(NotFoundException.class);
        test.run("watcher");
        assertThat(alerts.review(1).status()).isEqualTo(Review.Status.UNRESOLVED);

        press(posted(0), Button.ASSIGN, "U1BO", "p1");
        press(posted(1), Button.RESOLVE, null, "p2");

        assertThat(test.notifier().updates())
                .as("the reply waits for no update")
                .isEmpty();
        assertThat(showing()).hasSize(2).allSatisfy(message -> {
            assertThat(message.verdict()).contains("Resolved");
            assertThat(message.verdictBy()).contains("U1ANA");
            assertThat(message.assignee()).contains("U1BO");
            assertThat(message.buttons()).isEmpty();
        });
        assertThatThrownBy(() -> alerts.assign(1, "cy", "ana")).isInstanceOf(ConflictException.class);

        test.runtime().forgetTags(1);
        test.run("watcher");
        press(posted(0), Button.RESOLVE, null, "a stale screen");

        assertThat(alerts.reviews(Query.all().state(Review.Status.UNRESOLVED)).items())
                .extracting(Review::subject, Review::assignee)
                .containsExactly(tuple("1", Optional.empty()));
        assertThat(toldToHost).containsExactly("UNRESOLVED", "UNRESOLVED U1BO", "RESOLVED U1BO", "UNRESOLVED");
    }

    @Test
    void aPressThatComesAgainOrToAnotherTenantChangesNothing() {
        Alerts alerts = start(1, Tickets.WATCH, "");
        test.run("watcher");

        press(posted(0), Button.ASSIGN, "U1BO", "p1");
        press(posted(0), Button.ASSIGN, "U1CY", "p2");
        press(posted(0), Button.ASSIGN, "U1BO", "p1");
        press(posted(0), Button.APPROVE, null, "p3");
        press(test.runtime().tenant("globex"), posted(0), Button.RESOLVE, null, "p4");
        test.clock().runDue();

        assertThat(alerts.review(1).assignee()).contains("U1CY");
        assertThat(toldToHost).containsExactly("UNRESOLVED", "UNRESOLVED U1BO", "UNRESOLVED U1CY");
    }

    @Test
    void theMessageAndTheHostCatchUpAfterFailuresAndARestart() {
        Alerts alerts = start(1, Tickets.WATCH, "");
        test.run("watcher");
        test.notifier()
                .failNextUpdate(new SendResult.Retry(Duration.ofSeconds(20), "rate limited"))
                .failNextUpdate(new SendResult.Unknown("no reply"));
        hostFailures = 2;

        alerts.assign(1, "bo", "ana");
        alerts.resolve(1, "bo");
        alerts.resolve(1, "cy");
        test.clock().runDue();
        assertThat(test.notifier().updates()).isEmpty();
        test.restart();
        test.clock().advance(Duration.ofMinutes(5));

        assertThat(showing()).extracting(Notification::verdictBy).containsExactly(Optional.of("bo"));
        assertThat(toldToHost).containsExactly("UNRESOLVED", "UNRESOLVED bo", "RESOLVED bo");
    }

    @Test
    void anUpdateThatIsRejectedLeavesTheChangeAndATrailEntry() {
        Alerts alerts = start(1, Tickets.WATCH, "");
        test.run("watcher");
        test.notifier().failNextUpdate(new SendResult.Rejected("message_not_found"));

        alerts.resolve(1, "ana");
        test.clock().runDue();

        assertThat(alerts.review(1).status()).isEqualTo(Review.Status.RESOLVED);
        assertThat(trail(1)).contains(TrailEntry.Outcome.RESOLVED, TrailEntry.Outcome.FOLLOW_UP_FAILED);
    }

    @Test
    void aPressOnAMessageWhoseReplyWasLostStands() {
        Alerts alerts = start(1, Tickets.WATCH, ESCALATES);
        test.notifier().loseNextReply();
        test.run("watcher");

        press(posted(0), Button.RESOLVE, null, "p1");
        test.clock().advance(Duration.ofHours(3));

        assertThat(alerts.review(1).status()).isEqualTo(Review.Status.RESOLVED);
        assertThat(showing()).extracting(Notification::verdict).containsExactly(Optional.of("Resolved"));
    }

    @Test
    void aLaterAlertInheritsTheOwnerAndJoinsTheThreadOnlyWhileTheSubjectIsOpen() {
        Alerts alerts = start(1, Tickets.WATCH, "alerts: {threads: true, escalate: {after: 2h, to: U1LEAD}}");
        test.run("watcher");
        alerts.assign(1, "bo", "ana");
        test.runtime().forgetTags(1);
        test.run("watcher");
        test.clock().advance(Duration.ofHours(3));

        assertThat(showing())
                .extracting(Notification::thread, Notification::assignee)
                .containsExactly(
                        tuple(Optional.empty(), Optional.of("bo")), tuple(Optional.of("message-1"), Optional.of("bo")));

        alerts.resolve(1, "bo");
        test.runtime().forgetTags(1);
        test.run("watcher");
        assertThat(posted(2).thread()).isEmpty();
    }

    @Test
    void aTagHasItsOwnDestinationAndNoThreadInAnother() {
        start(1, TWO_TAGS, "alerts: {threads: true, buttons: false, channels: {first: U1ANA}}");
        test.run("watcher");

        assertThat(test.notifier().posted())
                .extracting(Notification::channel, Notification::thread, Notification::buttons)
                .containsExactlyInAnyOrder(
                        tuple("#alerts", Optional.empty(), List.of()), tuple("U1ANA", Optional.empty(), List.of()));
    }

    @Test
    void onlyAnAlertThatWasPostedAndHasTheRulesTagEscalates() {
        start(2, TWO_TAGS, "alerts: {escalate: {after: 2h, to: U1LEAD, tags: urgent}}");
        test.notifier().acceptNext().rejectNext("is_archived");
        test.run("watcher");
        test.start(builder -> builder.data(tickets.data()));
        test.clock().advance(Duration.ofDays(2));

        assertThat(postedTitles())
                .containsExactly("Urgent: Ticket 1", "First: Ticket 1", "No owner after 2h: Urgent: Ticket 1");
    }

    @Test
    void aRuleInBusinessDaysNeedsACalendar() {
        assertThatThrownBy(() -> start(1, Tickets.WATCH, "alerts: {escalate: {after: 1 business day, to: U1LEAD}}"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("calendar(...)");
    }

    @Test
    void aSilencedSubjectStaysUntaggedAndAlertsOnceTheSilenceEnds() {
        Alerts alerts = start(2, TWO_TAGS, "");
        alerts.silence(Silence.Scope.of(null, "Urgent", "1"), START.plusSeconds(3600), "known outage", "ana");
        test.runtime()
                .tenant("globex")
                .alerts()
                .silence(Silence.Scope.of("watcher", "", ""), START.plusSeconds(9999), "", "bo");
        test.run("watcher");

        assertThat(postedTitles()).containsExactly("Urgent: Ticket 2", "First: Ticket 1");
        assertThat(test.runtime().explain(1)).anyMatch(entry -> entry.detail().endsWith("known outage"));

        test.clock().advance(Duration.ofHours(1));
        test.run("watcher");
        assertThat(alerts.silences()).isEmpty();
        assertThat(postedTitles()).hasSize(3).endsWith("Urgent: Ticket 1");
    }

    @Test
    void theAlertToolIsToldOfASilence() {
        Agent caller = inJava(
                agent("caller", "name: Caller"),
                context -> context.alerts()
                        .alert("7", "late", "Late", "")
                        .outcome()
                        .name());
        test.start(builder -> builder.agents(caller))
                .alerts()
                .silence(Silence.Scope.of(null, "caller/late", null), START.plusSeconds(60), "", "ana");

        assertThat(test.run("caller").output()).isEqualTo("SILENCED");
        assertThat(test.runtime().tags(7)).isEmpty();
    }

    @Test
    void aSilenceStopsAFloodAndItsEscalationsUntilItIsLifted() {
        test.notifier().pace(Duration.ofSeconds(1));
        Alerts alerts = start(3, Tickets.WATCH, ESCALATES);
        test.run("watcher");
        Silence silence =
                alerts.silence(Silence.Scope.of("watcher", null, null), START.plusSeconds(999_999), "", "ana");
        test.clock().advance(Duration.ofHours(30));
        assertThat(postedTitles()).containsExactly("Urgent: Ticket 1");

        test.notifier().retryNext(Duration.ofSeconds(5));
        alerts.lift(silence.id(), "ana");
        test.clock().advance(Duration.ofHours(1));

        assertThat(postedTitles()).hasSize(6).doesNotHaveDuplicates();
        assertThatThrownBy(() -> alerts.lift(silence.id(), "ana")).isInstanceOf(NotFoundException.class);
    }

    @Test
    void aSilenceThatCouldNeverMatchIsRefused() {
        Alerts alerts = start(1, Tickets.WATCH, "");

        assertThatThrownBy(() -> Silence.Scope.of(" ", null, "")).hasMessageContaining("an agent, a tag or a subject");
        assertThatThrownBy(() -> Silence.Scope.of("watcher", "other/late", null))
                .hasMessageContaining("another agent");
        assertThatThrownBy(
                        () -> alerts.silence(Silence.Scope.of("wacher", null, null), START.plusSeconds(9), "", "ana"))
                .hasMessageContaining("wacher");
        assertThatThrownBy(() -> alerts.silence(Silence.Scope.of("watcher", null, null), START, "", "ana"))
                .hasMessageContaining("future");
    }

    @Test
    void quietHoursHoldAnAlertUntilMorningAndItsEscalationCountsFromThen() {
        start(1, Tickets.WATCH, """
                alerts:
                  quiet_hours: {from: 8 pm, to: "08:00", zone: America/New_York}
                  escalate: {after: 2h, to: U1LEAD}""");
        test.clock().advance(Duration.ofHours(14));
        test.publish(updated(1));
        test.publish(updated(1));
        assertThat(test.runtime().health().queueDepth()).isZero();

        test.clock().advance(Duration.ofHours(10).minusSeconds(1));
        assertThat(postedTitles()).isEmpty();
        test.clock().advance(Duration.ofHours(2));
        assertThat(postedTitles()).containsExactly("Urgent: Ticket 1");
        test.clock().advance(Duration.ofSeconds(1));
        assertThat(postedTitles()).hasSize(2);
    }

    @Test
    void aBaselineTagsTheWholeBacklogWithOneDigestAndOnlyOnce() {
        start(120, Tickets.WATCH, "alerts: {baseline: true}");
        tickets.execute("UPDATE tickets SET title = '[pay](x)' WHERE id = 2");
        test.publish(updated(1));
        test.run("watcher");

        assertThat(test.notifier().posted()).hasSize(2);
        assertThat(posted(1).body()).contains("urgent: 119", "and 109 more", "\\[pay\\]\\(x\\)");
        assertThat(test.runtime().tags(120)).containsExactly("watcher/urgent");
        assertThat(trail(120)).containsExactly(TrailEntry.Outcome.BASELINED);

        tickets.urgent(121);
        test.restart();
        test.run("watcher");
        assertThat(postedTitles()).hasSize(3).endsWith("Urgent: Ticket 121");
    }

    @Test
    void aBaselineThatFailedHalfWayIsTakenAgainInFull() {
        String watch = Tickets.WATCH + """
                  - tag: parsed
                    title: Parsed
                    sql: SELECT NULLIF(title, 'Ticket 1') AS subject FROM q_tickets t WHERE {{subject t.id}} AND id = 1
                """;
        start(3, watch, "alerts: {baseline: true}");
        assertThat(test.run("watcher").status()).isEqualTo(RunStatus.FAILED);

        tickets.execute("UPDATE tickets SET title = 'mended' WHERE id = 1");
        test.run("watcher");

        assertThat(test.notifier().posted())
                .singleElement()
                .satisfies(digest -> assertThat(digest.body()).contains("urgent: 3", "parsed: 1"));
    }

    @Test
    void erasingASubjectTakesItsReviewAndItsEscalation() {
        Alerts alerts = start(1, Tickets.WATCH, ESCALATES);
        test.run("watcher");

        test.runtime().erase(1);
        test.clock().advance(Duration.ofHours(3));

        assertThat(alerts.review(1).status()).isEqualTo(Review.Status.NONE);
        assertThat(postedTitles()).hasSize(1);
    }
}
