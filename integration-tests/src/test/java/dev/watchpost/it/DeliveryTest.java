package dev.watchpost.it;

import static dev.watchpost.alert.AlertResult.Outcome.ALREADY_TAGGED;
import static dev.watchpost.alert.AlertResult.Outcome.LIMIT_REACHED;
import static dev.watchpost.alert.AlertResult.Outcome.POSTED;
import static dev.watchpost.alert.AlertResult.Outcome.QUEUED;
import static dev.watchpost.alert.AlertResult.Outcome.REJECTED;
import static dev.watchpost.alert.AlertResult.Outcome.TAG_REFUSED;
import static dev.watchpost.alert.AlertResult.Outcome.UNKNOWN_SUBJECT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.RuntimeBuilder;
import dev.watchpost.alert.Alert;
import dev.watchpost.alert.AlertResult;
import dev.watchpost.alert.Alerter;
import dev.watchpost.alert.Alerts;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SendResult;
import dev.watchpost.alert.SubjectDetails;
import dev.watchpost.alert.SubjectLookup;
import dev.watchpost.error.ConflictException;
import dev.watchpost.ledger.TagKey;
import dev.watchpost.ledger.TagLedger;
import dev.watchpost.run.Delivery;
import dev.watchpost.run.Run;
import dev.watchpost.slack.SlackNotifier;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.LoopbackSlack;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.testkit.SlackMessage;
import dev.watchpost.trail.TrailEntry;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DeliveryTest extends OnBothDatabases {
    private final List<AlertResult> results = new ArrayList<>();
    private Consumer<Alerter> work = alerts -> results.add(alerts.alert("42", "urgent", "Ticket 42", ""));
    private RecordingNotifier notifier;

    private void start(String frontMatter, Consumer<RuntimeBuilder> more) {
        notifier = test.notifier();
        test.start(builder -> more.accept(builder.agents(inJava(agent("watcher", frontMatter), context -> {
            work.accept(context.alerts());
            return "";
        }))));
    }

    private void start() {
        start("", builder -> {});
    }

    private LoopbackSlack startOnSlack() {
        LoopbackSlack slack = LoopbackSlack.start(test.clock());
        start(
                "",
                builder -> builder.notifier(SlackNotifier.builder()
                        .token(LoopbackSlack.TOKEN)
                        .baseUrl(slack.baseUrl())
                        .build()));
        return slack;
    }

    private Alert alert() {
        return test.runtime().alerts().list(Query.all().subject("42")).items().get(0);
    }

    private List<AlertResult.Outcome> outcomes() {
        return results.stream().map(AlertResult::outcome).toList();
    }

    @Test
    void aSecondCallInTheSameRunOrALaterOneIsAlreadyTagged() {
        work = alerts -> Stream.of("urgent", "watcher/urgent", " Urgent")
                .forEach(tag -> results.add(alerts.alert("42.0", tag, "Ticket 42", "")));
        start();

        test.run("watcher");
        test.run("watcher");

        assertThat(outcomes())
                .containsExactly(
                        POSTED, ALREADY_TAGGED, ALREADY_TAGGED, ALREADY_TAGGED, ALREADY_TAGGED, ALREADY_TAGGED);
        assertThat(results.get(0).messageId()).contains(alert().messageId().orElseThrow());
        assertThat(notifier.posted()).singleElement().satisfies(posted -> {
            assertThat(posted.channel()).isEqualTo("#alerts");
            assertThat(posted.typeLabel()).contains("Urgent");
        });
    }

    @Test
    void tagsOutsideTheAgentsNamespaceOrListAreRefused() {
        work = alerts -> Stream.of("other/urgent", "invented", "shadow:watcher/urgent", "")
                .forEach(tag -> results.add(alerts.alert("42", tag, "t", "")));
        start("flags: [urgent]", builder -> {});

        test.run("watcher");

        assertThat(outcomes()).hasSize(4).containsOnly(TAG_REFUSED);
        assertThat(notifier.attempts()).isEmpty();
    }

    @Test
    void alertsPastTheLimitStayUntaggedAndOneNoticeCountsThem() {
        work = alerts -> Stream.of("1", "2", "3", "3")
                .forEach(id -> results.add(alerts.alert(id, "urgent", "Ticket " + id, "")));
        start("limits: {alerts: 1}", builder -> {});

        test.run("watcher");

        assertThat(outcomes()).containsExactly(POSTED, LIMIT_REACHED, LIMIT_REACHED, LIMIT_REACHED);
        assertThat(postedTitles()).containsExactly("Ticket 1", "watcher: at least 2 more wait for the next run");
        assertThat(test.runtime().tags(2)).isEmpty();
    }

    @Test
    void aHostsLookUpAddsTheLinkRefusesInventedIdsAndHearsOfTheAlertUntilItListens() {
        List<String> heard = new ArrayList<>();
        work = alerts -> Stream.of("42", "999").forEach(id -> results.add(alerts.alert(id, "urgent", "t", "")));
        start(
                "",
                builder -> builder.subjects(new SubjectLookup() {
                    @Override
                    public Optional<SubjectDetails> find(String tenant, String subject) {
                        return Optional.of(SubjectDetails.none()
                                        .withLink(URI.create("https://desk.example/42?a=1&b=2"))
                                        .withDetails(Map.of("Owner", "Nobody")))
                                .filter(unused -> subject.equals("42"));
                    }

                    @Override
                    public void onAlert(Notification alert) {
                        heard.add(alert.subject().orElseThrow());
                        if (heard.size() == 1) {
                            throw new IllegalStateException("not yet");
                        }
                    }
                }));

        test.run("watcher");
        test.clock().advance(Duration.ofHours(1));

        assertThat(outcomes()).containsExactly(POSTED, UNKNOWN_SUBJECT);
        assertThat(notifier.posted()).singleElement().satisfies(posted -> {
            assertThat(posted.link()).contains(URI.create("https://desk.example/42?a=1&b=2"));
            assertThat(posted.details()).containsEntry("Owner", "Nobody");
        });
        assertThat(heard).containsExactly("42", "42");
    }

    @Test
    void aHostCanDropASubjectsTags() {
        start("", builder -> builder.ledger(TagLedger.inMemory()));
        test.run("watcher");

        test.runtime().forgetTags(42);
        test.run("watcher");

        assertThat(outcomes()).containsExactly(POSTED, POSTED);
        assertThat(place.count("wp_claims")).isZero();
    }

    @Test
    void aLostReplyIsUnknownThenFoundByLookUp() {
        try (LoopbackSlack slack = startOnSlack()) {
            slack.addChannel("alerts");
            slack.failNext("chat.postMessage", LoopbackSlack.Fault.LOST_REPLY);

            Run run = test.run("watcher");
            assertThat(outcomes()).containsExactly(QUEUED);
            assertThat(run.delivery()).isEqualTo(Delivery.UNKNOWN);
            test.clock().advance(Duration.ofHours(1));

            assertThat(alert().state()).isEqualTo(DeliveryState.SENT);
            assertThat(slack.messages()).hasSize(1);
            assertThat(test.runtime().runs().get(run.id()).delivery()).isEqualTo(Delivery.DELIVERED);
        }
    }

    @Test
    void aMissingChannelFailsVisiblyAndAlertsOnceItIsMended() {
        try (LoopbackSlack slack = startOnSlack()) {
            Run run = test.run("watcher");
            test.clock().advance(Duration.ofHours(1));

            assertThat(run.delivery()).isEqualTo(Delivery.FAILED);
            assertThat(alert().reason()).contains("channel_not_found");
            assertThat(slack.calls("chat.postMessage")).hasSize(1);
            assertThat(trail(42)).contains(TrailEntry.Outcome.DELIVERY_FAILED);

            slack.addChannel("alerts");
            test.run("watcher");

            assertThat(outcomes()).containsExactly(REJECTED, POSTED);
            assertThat(slack.messages()).hasSize(1);
        }
    }

    @Test
    void aRateLimitSilencesTheWholeChannelForAsLongAsItSaysAndKeepsTheOrder() {
        work = alerts -> Stream.of("1", "2", "3").forEach(id -> alerts.alert(id, "urgent", "Ticket " + id, ""));
        try (LoopbackSlack slack = startOnSlack()) {
            slack.addChannel("alerts");
            slack.rateLimitNext("chat.postMessage", Duration.ofSeconds(7));

            test.run("watcher");
            test.clock().advance(Duration.ofMinutes(1));

            assertThat(slack.calls("chat.postMessage"))
                    .extracting(call -> Duration.between(START, call.at()).toSeconds())
                    .containsExactly(0L, 7L, 8L, 9L);
            assertThat(slack.messages())
                    .extracting(SlackMessage::title)
                    .containsExactly("Ticket 1", "Ticket 2", "Ticket 3");
        }
    }

    @Test
    void absenceIsBelievedOnlyOnceNoSendCanStillBeInTheAir() {
        start();
        notifier.loseNextMessage();

        test.run("watcher");
        test.clock().advance(Duration.ofSeconds(10 + 30 + 119));
        assertThat(notifier.attempts()).hasSize(1);
        assertThat(test.runtime().tags(42)).isNotEmpty();
        test.clock().advance(Duration.ofSeconds(1));

        assertThat(notifier.posted()).hasSize(1);
    }

    @Test
    void whatCannotBeToldWaitsForAnOperatorWhoResendsOrDismissesIt() {
        work = alerts -> Stream.of("41", "42").forEach(id -> alerts.alert(id, "urgent", "Ticket " + id, ""));
        start("", builder -> builder.operatorChannel("#ops"));
        notifier.canLookUp(false).loseNextMessage().loseNextMessage();
        test.run("watcher");
        test.clock().advance(Duration.ofHours(1));
        Alerts alerts = test.runtime().alerts();
        List<Alert> waiting =
                alerts.list(Query.all().state(DeliveryState.NEEDS_OPERATOR)).items();
        assertThat(postedTitles()).containsExactly("A message from watcher may not have been delivered");

        alerts.resend(waiting.get(0).id(), "on-call");
        alerts.dismiss(waiting.get(1).id(), "on-call");
        test.run("watcher");

        assertThat(postedTitles()).hasSize(2).endsWith("Ticket 42");
        assertThat(alerts.get(waiting.get(1).id()).reason()).isEqualTo("dismissed by on-call");
        assertThatThrownBy(() -> alerts.resend(waiting.get(0).id(), "on-call")).isInstanceOf(ConflictException.class);
    }

    @Test
    void aResendDaysLaterOutlastsARateLimit() {
        start();
        notifier.canLookUp(false).loseNextMessage().retryNext(Duration.ofSeconds(30));
        test.run("watcher");
        test.clock().advance(Duration.ofDays(3));

        test.runtime().alerts().resend(alert().id(), "on-call");
        test.clock().advance(Duration.ofMinutes(1));

        assertThat(postedTitles()).containsExactly("Ticket 42");
    }

    @Test
    void aKeyThatTheHostsLedgerCannotTakeHoldsUpNoOtherAlertAndIsReported() {
        TagLedger ledger = TagLedger.inMemory();
        TagLedger picky = (TagLedger) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {TagLedger.class}, (proxy, method, arguments) -> {
                    if (arguments[0] instanceof TagKey key && key.subject().equals("42")) {
                        throw new IllegalArgumentException("too long");
                    }
                    return method.invoke(ledger, arguments);
                });
        work = alerts -> Stream.of("42", "43").forEach(id -> alerts.alert(id, "urgent", "Ticket " + id, ""));
        start("", builder -> builder.ledger(picky).operatorChannel("#ops"));

        test.run("watcher");
        assertThat(postedTitles()).containsExactly("Ticket 43");
        assertThat(alert().reason()).isEqualTo("the ledger threw java.lang.IllegalArgumentException");

        test.clock().advance(Duration.ofHours(25));
        assertThat(alert().state()).isEqualTo(DeliveryState.REJECTED);
        assertThat(postedTitles()).endsWith("A message from watcher was not delivered");
    }

    @Test
    void aMessageThatIsTurnedAwayForADayIsParkedAndKeepsItsTag() {
        start("", builder -> builder.notifier(message -> new SendResult.Retry(Duration.ofHours(5), "busy")));
        test.run("watcher");

        test.clock().advance(Duration.ofHours(23));
        assertThat(alert().state()).isEqualTo(DeliveryState.PENDING);

        test.clock().advance(Duration.ofHours(8));
        assertThat(alert().state()).isEqualTo(DeliveryState.PARKED);
        assertThat(test.runtime().tags(42)).isNotEmpty();
    }

    @Test
    void aNotifierThatThrowsMayHavePostedSoTheTagIsKept() {
        start(
                "",
                builder -> builder.notifier(message -> {
                    throw new IllegalStateException("token xoxb-secret");
                }));

        test.run("watcher");
        test.clock().advance(Duration.ofMinutes(1));

        assertThat(alert().state()).isEqualTo(DeliveryState.NEEDS_OPERATOR);
        assertThat(alert().reason()).doesNotContain("secret");
        assertThat(test.runtime().tags(42)).isNotEmpty();
    }

    /** The first send is a node that freezes after its check; a second node works on meanwhile. */
    private Notifier freezingFor(Duration frozen) {
        AtomicBoolean first = new AtomicBoolean(true);
        return new Notifier() {
            @Override
            public SendResult send(Notification message) {
                if (first.getAndSet(false)) {
                    test.clock().advance(frozen);
                }
                return notifier.send(message);
            }

            @Override
            public LookUpResult lookUp(Notification message, Instant since) {
                return notifier.lookUp(message, since);
            }
        };
    }

    private void raiseOnTwoNodesThatFreezeFor(Duration frozen) {
        Notifier freezing = freezingFor(frozen);
        Tickets tickets = new Tickets(folder).urgent(1);
        notifier = test.notifier();
        for (int node = 0; node < 2; node++) {
            test.start(builder -> builder.notifier(freezing)
                    .data(tickets.data())
                    .agents(agent("watcher", "model: none\n" + Tickets.WATCH)));
        }
        test.run("watcher");
        test.clock().advance(Duration.ofHours(1));
    }

    @Test
    void aSenderFrozenWithinTheGuaranteePostsOnce() {
        raiseOnTwoNodesThatFreezeFor(Duration.ofSeconds(150));

        assertThat(notifier.posted()).hasSize(1);
        assertThat(trail(1)).containsExactly(TrailEntry.Outcome.SENT);
    }

    @Test
    void aSenderFrozenPastTheGuaranteeRecordsItsDuplicate() {
        raiseOnTwoNodesThatFreezeFor(Duration.ofMinutes(5));

        assertThat(notifier.posted()).hasSize(2);
        assertThat(trail(1)).containsExactly(TrailEntry.Outcome.SENT, TrailEntry.Outcome.SENT_TWICE);
    }
}
