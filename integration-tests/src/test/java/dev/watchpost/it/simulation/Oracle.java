package dev.watchpost.it.simulation;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.watchpost.AgentRuntime;
import dev.watchpost.Health;
import dev.watchpost.alert.Alert;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.Notification;
import dev.watchpost.run.OwedWork;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.Faults.Kind;
import dev.watchpost.testkit.Faults.Port;
import dev.watchpost.testkit.Faults.Strike;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Holds a world to the promise, once its faults have ended. What was due comes from the desk, what was posted from the
 * notifier, what was done from the tools and what was paid from the model. The runtime is asked only what it still holds.
 */
final class Oracle {
    private static final int MAX_PAID = 3;
    private static final String OPERATOR = "the oracle";

    private final World world;
    private final Runnable settle;
    private final List<String> violations = new ArrayList<>();
    private AgentRuntime runtime;
    private int parkedItems;

    /** @param settle lets enough time pass for all work to be done */
    Oracle(World world, Runnable settle) {
        this.world = world;
        this.settle = settle;
    }

    /** Whether the runtime must ride a fault out by itself. A model's garbage passes while it spoils fewer than three replies. */
    static boolean passes(Port port, Kind kind) {
        return switch (port) {
            case STORE, LISTENER -> true;
            case MODEL, NOTIFIER -> kind != Kind.REFUSAL;
            default -> kind != Kind.REFUSAL && kind != Kind.GARBAGE;
        };
    }

    int parkedItems() {
        return parkedItems;
    }

    List<String> judge() {
        runtime = world.anyRuntime().orElseThrow();
        List<OwedWork> parked = owed(work -> work.state() == OwedWork.State.PARKED);
        List<Alert> undelivered =
                runtime.alerts().undelivered(Query.all().limit(1000)).items();
        parkedItems = parked.size() + undelivered.size();

        nothingIsOwed();
        noSideEffectHappenedTwice();
        nothingWasPaidForTooOften();
        parked.forEach(this::hasAnInjectedCause);
        undelivered.forEach(this::hasAnInjectedCause);
        parked.forEach(work -> require(wasTold("parked (" + work.cause()), "nobody was told of " + work));
        undelivered.stream()
                .filter(alert -> alert.notification().kind() != Notification.Kind.NOTICE)
                .forEach(alert -> require(wasTold("not delivered"), "nobody was told of " + alert));
        world.storylines.forEach(storyline -> violations.addAll(storyline.violations()));
        if (parkedItems > 0) {
            operatorStepsIn(parked, undelivered);
        }
        messagesAreAsDemanded();
        world.escaped.stream().findFirst().ifPresent(thrown -> violations.add("a task threw " + thrown));
        return violations;
    }

    /** Parked work is not lost, so once a person has retried it the demands hold in full. */
    private void operatorStepsIn(List<OwedWork> parked, List<Alert> undelivered) {
        world.history.add(() -> "OPERATOR resends " + undelivered.size() + " and retries " + parked);
        runtime.alerts().resendAll(DeliveryState.REJECTED, OPERATOR);
        parked.stream()
                .map(OwedWork::cause)
                .distinct()
                .forEach(cause -> runtime.runs().retryAll(cause, OPERATOR));
        settle.run();
        owed(work -> true).forEach(work -> violations.add("still there after a retry by hand: " + work));
    }

    private void nothingIsOwed() {
        owed(work -> work.state() != OwedWork.State.PARKED).forEach(work -> violations.add("still owed: " + work));
        Health health = runtime.health();
        require(health.storeUp() && health.queueDepth() + health.runningRuns() == 0, "not idle: " + health);
    }

    private void messagesAreAsDemanded() {
        List<Notification> unasked = new ArrayList<>(world.people.posted());
        unasked.stream().collect(groupingBy(Notification::id, counting())).forEach((id, times) -> {
            require(times == 1, "message " + id + " was posted " + times + " times");
        });
        unasked.removeIf(message -> message.kind() == Notification.Kind.NOTICE);
        for (Storyline storyline : world.storylines) {
            for (Storyline.Demand demand : storyline.demands()) {
                long got =
                        world.people.posted().stream().filter(demand.matches()).count();
                require(got >= demand.least(), "missed: " + demand.what() + " has " + got + " messages");
                require(got <= demand.most(), "too many: " + demand.what() + " has " + got + " messages");
                unasked.removeIf(demand.matches());
            }
        }
        unasked.forEach(message -> violations.add("nobody asked for '" + message.title() + message.body() + "'"));
    }

    private void noSideEffectHappenedTwice() {
        world.effects.all(runtime, world.model.agents()).stream()
                .collect(groupingBy(Function.identity(), counting()))
                .forEach((effect, times) -> require(
                        times == 1
                                || times
                                        <= occasions(
                                                effect.agent(), effect.about().replaceAll(".* ", "")),
                        "side effect repeated: " + effect + " happened " + times + " times"));
    }

    private void nothingWasPaidForTooOften() {
        Set<Integer> lost = world.payments.lost(world.tables);
        long accidents = world.blows() + strikes(strike -> strike.spell().port() == Port.STORE);
        require(lost.size() <= accidents, "replies " + lost + " were paid for and thrown away");
        // Each slot of an agent with no watch queries is work of its own, and there are no rows to tell them by.
        world.payments
                .timesPaid(lost)
                .forEach((topic, times) -> require(
                        times <= MAX_PAID
                                || topic.subject().isEmpty()
                                || times <= MAX_PAID * occasions(topic.agent(), topic.subject()),
                        "paid " + times + " times for " + topic));
    }

    /** An alert that is rejected frees its tag, so the next run rightly takes its row for a new one. */
    private long occasions(String agent, String subject) {
        return 1
                + rejected()
                        .filter(alert -> alert.agent().equals(agent))
                        .filter(alert ->
                                alert.notification().subject().orElse("").equals(subject))
                        .count();
    }

    private void hasAnInjectedCause(OwedWork work) {
        boolean explained = switch (work.reason()) {
            case PAID_ATTEMPT_LIMIT -> spoiledReplies(work) + pagesInDoubtAskedAgain(work) >= MAX_PAID;
            case MODEL_CALL_LIMIT, REPEATED_CALL -> spoiledReplies(work) >= MAX_PAID;
            case MODEL_FAILED, MODEL_REFUSED -> needsAPerson(Port.MODEL);
            case WATCH_FAILED -> needsAPerson(Port.DATA, Port.LEDGER);
            case AGENT_FAILED -> needsAPerson(Port.DATA, Port.LEDGER, Port.LOOKUP, Port.MEMORY);
            case TOOL_FAILED -> toolNeedsAPerson(work.cause());
            default -> false;
        };
        require(explained, "parked with no cause that needs a person: " + work);
    }

    private boolean toolNeedsAPerson(String cause) {
        if (cause.contains(SideEffects.PAGE)) {
            // Whatever befell an irreversible call, the runtime cannot know its outcome.
            return world.blows() > 0
                    || strikes(strike -> strike.call().equals(SideEffects.PAGE)
                                    || strike.spell().port() == Port.STORE)
                            > 0;
        }
        if (cause.contains("alert_conversation")) {
            return needsAPerson(Port.LEDGER, Port.LOOKUP);
        }
        return needsAPerson(
                cause.contains(Desk.FIND) ? Port.DATA : cause.contains(SideEffects.REMEMBER) ? Port.MEMORY : Port.TOOL);
    }

    private void hasAnInjectedCause(Alert alert) {
        require(
                alert.state() == DeliveryState.REJECTED && strikes(this::isRejection) > 0,
                "undelivered with no cause that needs a person: " + alert);
    }

    private long spoiledReplies(OwedWork work) {
        return repliesAbout(work).filter(Payments.Reply::spoiled).count();
    }

    /** Another run on the row is paid for up to the irreversible call that it may not repeat. */
    private long pagesInDoubtAskedAgain(OwedWork work) {
        List<String> pages =
                repliesAbout(work).flatMap(reply -> reply.pages().stream()).toList();
        return toolNeedsAPerson(SideEffects.PAGE)
                ? pages.size() - Set.copyOf(pages).size()
                : 0;
    }

    private Stream<Payments.Reply> repliesAbout(OwedWork work) {
        return world.payments.replies().stream()
                .filter(reply -> reply.topics().stream()
                        .anyMatch(
                                topic -> work.subject().orElse(topic.subject()).equals(topic.subject())));
    }

    private boolean needsAPerson(Port... ports) {
        return strikes(strike -> List.of(ports).contains(strike.spell().port())
                        && !passes(strike.spell().port(), strike.spell().kind()))
                > 0;
    }

    private boolean isRejection(Strike strike) {
        return strike.spell().port() == Port.NOTIFIER && strike.spell().kind() == Kind.REFUSAL;
    }

    private long strikes(Predicate<Strike> which) {
        return world.faults.strikes().stream().filter(which).count();
    }

    /** A notice that the notifier was made to refuse for good counts, since there is no other way to people. */
    private boolean wasTold(String words) {
        return Stream.concat(
                        world.people.posted().stream(),
                        strikes(this::isRejection) == 0
                                ? Stream.of()
                                : rejected().map(Alert::notification))
                .filter(message -> message.channel().equals(World.OPERATORS))
                .anyMatch(message -> message.title().contains(words));
    }

    private Stream<Alert> rejected() {
        return runtime.alerts().list(Query.all().state(DeliveryState.REJECTED).limit(1000)).items().stream();
    }

    private List<OwedWork> owed(Predicate<OwedWork> which) {
        return runtime.runs().owed(Query.all().limit(1000)).items().stream()
                .filter(which)
                .toList();
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            violations.add(otherwise);
        }
    }
}
