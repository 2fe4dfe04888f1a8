package dev.watchpost.run.internal.alerting;

import static java.util.Objects.requireNonNull;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.agent.internal.AgentTags;
import dev.watchpost.agent.internal.FollowedQueries;
import dev.watchpost.alert.AlertResult;
import dev.watchpost.alert.AlertResult.Outcome;
import dev.watchpost.alert.Alerter;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.SubjectDetails;
import dev.watchpost.alert.internal.outbox.AlertRow;
import dev.watchpost.alert.internal.outbox.AlertTable;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.alert.internal.outbox.OutboxMessage;
import dev.watchpost.alert.internal.rules.AlertRules;
import dev.watchpost.alert.internal.silence.SilenceRow;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Text;
import dev.watchpost.ledger.Subjects;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.internal.owed.RunDependencies;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.session.RunSession;
import dev.watchpost.run.internal.session.RunStopped;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailRow;
import dev.watchpost.trail.internal.TrailTable;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run's {@link Alerter}: it binds tenant, channel, namespace and limit, and leaves a reason for each refusal. */
public final class RunAlerter implements Alerter {
    /** An alert that a direct agent wants raised. */
    public record Wanted(String tag, String subject, String title, String summary) {}

    /** An alert that passed every check, or why it did not. */
    private record Vetted(
            @Nullable OutboxMessage message, @Nullable AlertResult refusal) {}

    private static final Duration PATIENCE = Duration.ofSeconds(3);
    /** Once a run has waited in vain this often there is a backlog, and it stops waiting. */
    private static final int FRUITLESS_WAITS = 2;
    /** Nor may a paced channel use up the run's time, one second after another. */
    private static final Duration TOTAL_PATIENCE = Duration.ofSeconds(20);

    private static final int MAX_TITLE = 1_000;
    private static final int MAX_SUMMARY = 10_000;

    private static final int BATCH = 200;

    private static final AlertResult NO_EPISODE = AlertResult.of(
            Outcome.TAG_REFUSED, "the tag's watch query does not return the subject, or has not for long enough");

    private final AlertingServices alerting;
    private final RunSession session;
    private final RunRow run;
    private final AgentDefinition agent;
    private final AgentTags tags;
    private final boolean shadow;
    private final AlertFilter filter;
    private final Supplier<List<String>> earlierRuns;
    private final Set<String> askedFor = new HashSet<>();
    private @Nullable Map<String, AlertRow> raised;
    private @Nullable List<TrailRow> refusals;
    private @Nullable AlertRules rules;
    private Duration waited = Duration.ZERO;
    private int fruitlessWaits;

    /** @param earlierRuns the ids of the earlier attempts at the same work, whose digests are not posted again */
    public RunAlerter(AlertFilter filter, Supplier<List<String>> earlierRuns) {
        this.alerting = filter.alerting();
        this.session = filter.session();
        this.earlierRuns = earlierRuns;
        this.run = session.run();
        this.agent = filter.agent();
        this.tags = new AgentTags(agent);
        this.filter = filter;
        this.shadow = agent.status() == AgentStatus.SHADOW;
    }

    @Override
    public Set<String> tagged(String tag, Collection<String> subjects) {
        return filter.tagged(tag, subjects);
    }

    @Override
    public synchronized AlertResult alert(String rawSubject, String rawTag, String title, String summary) {
        String subject;
        String tag;
        try {
            subject = Subjects.of(rawSubject);
        } catch (InvalidInputException e) {
            return AlertResult.of(Outcome.UNKNOWN_SUBJECT, String.valueOf(e.getMessage()));
        }
        try {
            tag = tags.qualify(rawTag);
        } catch (InvalidInputException e) {
            return refuse(subject, null, AlertResult.of(Outcome.TAG_REFUSED, String.valueOf(e.getMessage())));
        }
        String key = key(tag, subject);
        AlertRow earlier = raised().get(key);
        if (earlier != null) {
            // Before a restart the model may never have heard of its own alert; after one call it has.
            AlertResult outcome = outcomeOf(earlier);
            return askedFor.add(key) || outcome.outcome() == Outcome.REJECTED ? outcome : alreadyTagged();
        }
        Vetted vetted = tagged(tag, List.of(subject)).isEmpty()
                ? vet(subject, tag, title, summary, filter.silences())
                : new Vetted(null, alreadyTagged());
        if (vetted.message() == null) {
            return refuse(subject, tag, requireNonNull(vetted.refusal()));
        }
        askedFor.add(key);
        return raise(List.of(vetted.message())).stream()
                .findFirst()
                .map(this::outcomeOf)
                .orElse(NO_EPISODE);
    }

    /** Raises a direct agent's alerts in few commits, waits for none, and says how many the run has. */
    public synchronized int alertAll(List<Wanted> all) {
        List<OutboxMessage> batch = new ArrayList<>();
        List<SilenceRow> silences = filter.silences();
        for (Wanted wanted : all) {
            String tag = tags.qualify(wanted.tag());
            if (!raised().containsKey(key(tag, wanted.subject()))) {
                Vetted vetted = vet(wanted.subject(), tag, wanted.title(), wanted.summary(), silences);
                if (vetted.message() == null) {
                    refuse(wanted.subject(), tag, requireNonNull(vetted.refusal()));
                } else {
                    batch.add(vetted.message());
                }
            }
            if (batch.size() == BATCH) {
                raise(batch);
                batch.clear();
            }
        }
        raise(batch);
        return raised().size();
    }

    @Override
    public synchronized AlertResult post(String channel, String markdown, String idempotencyKey) {
        List<OutboxMessage> messages = parts(channel, markdown, idempotencyKey);
        if (messages.isEmpty()) {
            return AlertResult.of(Outcome.REJECTED, "the message is empty");
        }
        String lastPart = messages.get(messages.size() - 1).key();
        Optional<AlertRow> postedBefore = earlierDigests().stream()
                .filter(row -> row.message().key().equals(lastPart))
                .findFirst();
        if (postedBefore.isPresent()) {
            raised().put(lastPart, postedBefore.get());
            return outcomeOf(postedBefore.get());
        }
        if (!raised().containsKey(messages.get(0).key())
                && raised().size() + messages.size() > agent.limits().alerts()) {
            String detail = "this run may post " + agent.limits().alerts() + " messages";
            return refuse(null, null, AlertResult.of(Outcome.LIMIT_REACHED, detail));
        }
        return outcomeOf(raise(messages).get(messages.size() - 1));
    }

    /** Markdown in as many messages as the notifier needs. */
    public List<OutboxMessage> parts(String channel, String markdown, String idempotencyKey) {
        List<OutboxMessage> messages = new ArrayList<>();
        for (String part : alerting.notifiers().split(channel, markdown)) {
            Notification message = alerting.outbox()
                    .compose(Notification.Kind.MESSAGE, run.tenant, channel)
                    .body(part)
                    .build();
            messages.add(toOutbox(message, "post:" + Text.sha256(idempotencyKey) + ":" + messages.size()));
        }
        return messages;
    }

    private Vetted vet(String subject, String tag, String title, String summary, List<SilenceRow> silences) {
        String channel = rules().destinationsOf(tag).stream().findFirst().orElseGet(() -> channelOf(tag));
        if (rules().needsCalendar() && alerting.calendar() == null) {
            throw new RunStopped(RunReason.MISCONFIGURED, AlertingServices.NO_CALENDAR);
        }
        Optional<SilenceRow> silence = SilenceRow.covering(silences, tag, subject);
        if (silence.isPresent()) {
            return new Vetted(
                    null, AlertResult.of(Outcome.SILENCED, silence.get().describe()));
        }
        Optional<SubjectDetails> details =
                filter.dependencies().call(RunDependencies.LOOKUP, () -> alerting.describe(run.tenant, subject));
        if (details.isEmpty()) {
            return new Vetted(null, AlertResult.of(Outcome.UNKNOWN_SUBJECT, "the host knows no subject " + subject));
        }
        if (raised().size() >= agent.limits().alerts()) {
            String detail = "the run has raised its " + agent.limits().alerts() + " alerts; the rest wait for the next";
            return new Vetted(null, AlertResult.of(Outcome.LIMIT_REACHED, detail));
        }
        Notification alert = alerting.outbox()
                .compose(Notification.Kind.ALERT, run.tenant, channel)
                .subject(subject)
                .tag(tag)
                .severity(rules().severityOf(tag))
                .title(Text.cut(title, MAX_TITLE))
                .body(Text.cut(summary, MAX_SUMMARY))
                .link(details.get().link().orElse(null))
                .details(details.get().details())
                .buttons(rules().buttons())
                .asksForRating(rules().feedback())
                .build();
        return new Vetted(toOutbox(alert, key(tag, subject)), null);
    }

    private List<AlertRow> raise(List<OutboxMessage> messages) {
        if (messages.isEmpty()) {
            return List.of();
        }
        Set<String> followed = run.asOf == null ? FollowedQueries.tagsOf(agent) : Set.of();
        List<AlertRow> rows = session.write(tx -> new AlertWriter(alerting, rules(), followed).add(tx, messages));
        rows.forEach(row -> raised().put(row.message().key(), row));
        messages.stream()
                .filter(message -> !raised().containsKey(message.key()))
                .map(OutboxMessage::notification)
                .forEach(alert ->
                        refuse(alert.subject().orElseThrow(), alert.tag().orElseThrow(), NO_EPISODE));
        return rows;
    }

    private AlertResult outcomeOf(AlertRow alert) {
        Instant started = session.now();
        boolean patient = fruitlessWaits < FRUITLESS_WAITS && waited.compareTo(TOTAL_PATIENCE) < 0;
        AlertRow now = furthest(alerting.channelWorker().awaitOutcome(alert, patient ? PATIENCE : Duration.ZERO));
        waited = waited.plus(Duration.between(started, session.now()));
        return switch (now.state()) {
            case SENT, SHADOWED -> AlertResult.posted(now.messageId().orElse(now.id()));
            case DUPLICATE -> alreadyTagged();
            case RELEASING, REJECTED -> AlertResult.of(Outcome.REJECTED, now.reason());
            case PENDING, SENDING, UNKNOWN, NEEDS_OPERATOR, DISMISSED, PARKED -> {
                fruitlessWaits++;
                yield AlertResult.of(Outcome.QUEUED, "it is stored and will be delivered");
            }
        };
    }

    /** An alert that its first destination has refused is not lost while another may take it. */
    private AlertRow furthest(AlertRow first) {
        Set<DeliveryState> refused = Set.of(DeliveryState.RELEASING, DeliveryState.REJECTED);
        return !refused.contains(first.state())
                ? first
                : alerting.storage().read(tx -> Outbox.copiesOf(tx, first.message())).stream()
                        .filter(copy -> !refused.contains(copy.state()))
                        .findFirst()
                        .orElse(first);
    }

    private AlertResult refuse(@Nullable String subject, @Nullable String tag, AlertResult result) {
        TrailEntry.Outcome outcome = switch (result.outcome()) {
            case ALREADY_TAGGED -> TrailEntry.Outcome.ALREADY_TAGGED;
            case LIMIT_REACHED -> TrailEntry.Outcome.LIMIT_REACHED;
            case SILENCED -> TrailEntry.Outcome.SILENCED;
            default -> TrailEntry.Outcome.ALERT_REFUSED;
        };
        TrailRow entry = TrailRow.of(session.now(), outcome, result.detail())
                .by(run.agent, run.id)
                .about(subject, tag);
        List<TrailRow> soFar = refusals();
        session.change(tx -> tx.table(TrailTable.class).add(run.tenant, List.of(entry)));
        soFar.add(entry);
        return result;
    }

    public String channelOf(String tag) {
        return rules().channelOf(tag)
                .or(agent::channel)
                .orElseThrow(() -> new RunStopped(RunReason.MISCONFIGURED, "the agent has no channel to alert"));
    }

    /** Read when first needed, which in most runs is never. */
    public AlertRules rules() {
        if (rules == null) {
            rules = AlertRules.fromJson(agent.alerts());
        }
        return rules;
    }

    public OutboxMessage toOutbox(Notification notification, String key) {
        Instant now = session.now();
        return new OutboxMessage(
                notification,
                run.agent,
                run.id,
                key,
                shadow,
                now,
                rules().earliest(notification, now),
                rules().threads(),
                null);
    }

    /**
     * All that the run has asked for.
     *
     * @param resumed whether it carries on an earlier attempt's conversation, whose digests are then its own
     */
    public synchronized AlertsAsked asked(boolean resumed) {
        List<AlertRow> messages = new ArrayList<>(raised().values());
        messages.addAll(resumed ? earlierDigests() : List.of());
        return new AlertsAsked(messages, List.copyOf(refusals()));
    }

    private List<AlertRow> earlierDigests() {
        List<String> runs = earlierRuns.get();
        if (runs.isEmpty()) {
            return List.of();
        }
        return alerting.storage().read(tx -> tx.table(AlertTable.class).ofRuns(run.tenant, runs)).stream()
                .filter(row -> row.notification().kind() == Notification.Kind.MESSAGE
                        && row.message().shadow() == shadow)
                .toList();
    }

    /** Read from the store only if an earlier worker may have met some. */
    private List<TrailRow> refusals() {
        if (refusals == null) {
            refusals = new ArrayList<>(
                    run.epoch > 1
                            ? alerting.storage()
                                    .read(tx -> tx.table(TrailTable.class).ofRun(run.tenant, run.id))
                            : List.of());
        }
        return refusals;
    }

    /** The run's messages by key, read from the store only if an earlier worker may have raised some. */
    private Map<String, AlertRow> raised() {
        if (raised == null) {
            Map<String, AlertRow> rows = new HashMap<>();
            if (run.epoch > 1) {
                alerting.storage().read(tx -> tx.table(AlertTable.class).ofRun(run.tenant, run.id)).stream()
                        .filter(row -> row.notification().kind() == Notification.Kind.ALERT
                                || row.notification().kind() == Notification.Kind.MESSAGE)
                        .filter(row -> row.origin().isEmpty())
                        .forEach(row -> rows.put(row.message().key(), row));
            }
            raised = rows;
        }
        return raised;
    }

    private static String key(String tag, String subject) {
        return tag + " " + subject;
    }

    private static AlertResult alreadyTagged() {
        return AlertResult.of(Outcome.ALREADY_TAGGED, AlertFilter.TOLD_ALREADY);
    }
}
