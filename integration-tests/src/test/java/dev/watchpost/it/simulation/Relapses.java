package dev.watchpost.it.simulation;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.alert.Notification;
import dev.watchpost.run.OwedWork;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.Faults;
import dev.watchpost.tool.Tool;
import dev.watchpost.trigger.Event;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Services that go down and come back, under an agent that re-arms and alerts two destinations. Among faults an outage may
 * pass unseen, so it is owed at most one alert. Once they are over, each is owed just what the agent's rules say.
 */
final class Relapses implements Storyline, WatchSource {
    private static final String SLUG = "relapses";
    private static final String EVENT = "service_changed";
    private static final List<String> CHANNELS = List.of("#services", "on-call");

    /** Longer than any wait in the agent's file, and than any back-off. */
    private static final Duration LONG = Duration.ofMinutes(20);
    /** Shorter than any wait that is not zero. */
    private static final Duration BRIEF = Duration.ofSeconds(20);

    private record Outage(String service, int number, int least, int most) {
        String title() {
            return service + " outage " + number;
        }
    }

    private final World world;
    private final Map<String, Outage> down = new TreeMap<>();
    private final List<Outage> outages = new ArrayList<>();
    private final List<String> services;
    private final boolean waitsToAlert;
    private final boolean waitsToClear;
    private final AgentDefinition agent;
    private int events;

    Relapses(World world, Dice dice) {
        this.world = world;
        services = dice.oneIn(4) ? List.of("api", "web").subList(0, dice.from(1, 2)) : List.of();
        waitsToAlert = dice.oneIn(2);
        waitsToClear = dice.oneIn(2);
        agent = AgentFiles.parse(SLUG + ".md", """
                ---
                channel: "#services"
                model: none
                triggers:
                  - {event: %s, subject: service, where: {down: true}}
                  - {cron: "3,6,9 13 2 3 *", zone: UTC, enabled: %s}
                alerts: {tags: {down: {to: ["#services", "pager:on-call"]}}}
                watch:
                  - tag: down
                    title: "{title}"
                    data: services
                    sql: SELECT * FROM outages o WHERE {{subject o.service}}
                    rearm: when_clear
                    for: %s
                    clear_for: %s
                ---
                """.formatted(
                        EVENT, dice.oneIn(2), waitsToAlert ? "1m" : "0", waitsToClear ? "1m" : "0"));
        for (String service : services) {
            Instant at = dice.between(World.START.plusSeconds(1), World.START.plusSeconds(240));
            for (; at.isBefore(World.CLOSING); at = at.plusSeconds(dice.pick(1, 30, 100, 200))) {
                world.agenda.at(at, () -> flip(service, 0, 1));
            }
        }
        if (!services.isEmpty()) {
            world.history.add(() -> "AGENT " + agent.toJson());
            world.agenda.at(World.CLOSING, this::playOnceCalm);
        }
    }

    private void playOnceCalm() {
        Instant calm = world.calmFrom().plus(LONG);
        if (world.clock.instant().isBefore(calm)) {
            world.agenda.at(calm, this::playOnceCalm);
            return;
        }
        // The look that would have cleared an outage waits for a person, who comes only after this play.
        boolean parked = world.anyRuntime().stream()
                .flatMap(runtime -> runtime.runs().owed(Query.all().agent(SLUG)).items().stream())
                .anyMatch(work -> work.state() == OwedWork.State.PARKED);
        if (parked) {
            return;
        }
        // A second service, or a lone one that is down, stays as the faults left it.
        String service = services.get(0);
        if (services.size() == 1 && down.containsKey(service)) {
            return;
        }
        if (down.containsKey(service)) {
            flip(service, 0, 0);
        }
        int ifBrief = waitsToAlert ? 0 : 1;
        int ifSoonAfter = waitsToClear ? 0 : 1;
        world.soon(LONG, () -> flip(service, ifBrief, ifBrief));
        world.soon(LONG.plus(BRIEF), () -> flip(service, 0, 0));
        world.soon(LONG.multipliedBy(2), () -> flip(service, 1, 1));
        world.soon(LONG.multipliedBy(3), () -> flip(service, 0, 0));
        world.soon(LONG.multipliedBy(3).plus(BRIEF), () -> flip(service, ifSoonAfter, ifSoonAfter));
    }

    /** The counts are of the alerts that are owed if the service goes down. */
    private void flip(String service, int least, int most) {
        if (down.remove(service) == null) {
            Outage outage = new Outage(service, outages.size(), least, most);
            outages.add(outage);
            down.put(service, outage);
        }
        Outage now = down.get(service);
        world.history.add(() -> "SERVICE " + (now == null ? service + " is up" : now));
        world.send(
                Event.of(EVENT, Map.of("service", service, "down", now != null)).withId(EVENT + events++));
    }

    @Override
    public void configure(RuntimeBuilder builder, Node node) {
        if (!services.isEmpty()) {
            builder.agents(agent)
                    .data("services", world.faults.data(this))
                    .notifier("pager", world.faults.notifier(world.people));
        }
    }

    @Override
    public List<Demand> demands() {
        // A refused update is not tried again, and an operator's resend may repeat what a later run has raised.
        int refusals = (int) world.faults.strikes().stream()
                .filter(strike -> strike.spell().port() == Faults.Port.NOTIFIER
                        && strike.spell().kind() == Faults.Kind.REFUSAL)
                .count();
        Set<String> open = world.people.showing().values().stream()
                .filter(message -> message.verdict().isEmpty())
                .map(Notification::id)
                .collect(Collectors.toSet());
        List<Demand> demands = new ArrayList<>();
        for (String channel : CHANNELS) {
            Predicate<Notification> here = message -> message.kind() == Notification.Kind.ALERT
                    && message.channel().equals(channel);
            for (Outage outage : outages) {
                demands.add(new Demand(
                        outage.title() + " in " + channel,
                        here.and(message -> message.title().equals(outage.title())),
                        outage.least(),
                        outage.most() + refusals));
            }
            for (String service : services) {
                int due = down.containsKey(service) ? 1 : 0;
                demands.add(new Demand(
                        "what is still open on " + service + " in " + channel,
                        here.and(message ->
                                message.subject().equals(Optional.of(service)) && open.contains(message.id())),
                        due,
                        due + refusals));
            }
        }
        return demands;
    }

    @Override
    public void check(String sql) {}

    @Override
    public void stream(WatchRequest request, Predicate<ObjectNode> receiver) {
        List<Outage> read = down.values().stream()
                .filter(outage -> request.subject().orElse(outage.service()).equals(outage.service()))
                .toList();
        world.spend(Duration.ofSeconds(1));
        for (Outage outage : read) {
            if (!receiver.test(JsonNodeFactory.instance
                    .objectNode()
                    .put("subject", outage.service())
                    .put("title", outage.title()))) {
                return;
            }
        }
    }

    @Override
    public List<Tool> tools() {
        return List.of();
    }
}
