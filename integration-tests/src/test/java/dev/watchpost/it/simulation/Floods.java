package dev.watchpost.it.simulation;

import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.run.OwedWork;
import dev.watchpost.store.Query;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** In one seed of eight, or with {@code -Dsimulation.floods=1} in all, one more agent watches the desk under a tight hourly limit. */
final class Floods implements Storyline {
    private static final int ONE_SEED_IN = Integer.getInteger("simulation.floods", 8);
    private static final String SLUG = "limited";

    /** Far more than the desk's few tickets need at one alert an hour. */
    private static final int MOST_HOURS = 48;

    private final World world;
    private final Watcher watcher;
    private final AgentDefinition definition;
    private final boolean plays;
    private final List<String> violations = new ArrayList<>();

    Floods(World world, Dice dice) {
        this.world = world;
        plays = dice.oneIn(ONE_SEED_IN);
        watcher = Watcher.pick(SLUG, dice);
        int perHour = dice.pick(1, 1, 2);
        definition = plays
                ? AgentFiles.parse(SLUG + ".md", watcher.file("limits: {alerts_per_hour: " + perHour + "}\n"))
                : null;
        if (plays) {
            world.model.teach(SLUG, watcher);
            world.history.add(() -> "AGENT " + watcher + ", " + perHour + " an hour");
        }
    }

    @Override
    public void configure(RuntimeBuilder builder, Node node) {
        if (plays) {
            builder.agents(definition);
        }
    }

    /** Only this agent gets the hours that its limit takes. */
    @Override
    public void settle() {
        if (!plays || waiting().noneMatch(Floods::isLimited)) {
            return;
        }
        waiting().filter(work -> !isLimited(work)).forEach(work -> violations.add("still owed: " + work));
        for (int hour = 0; hour < MOST_HOURS && waiting().anyMatch(Floods::isLimited); hour++) {
            passAnHour();
        }
        passAnHour();
    }

    private void passAnHour() {
        world.runUntil(world.clock.instant().plus(Duration.ofHours(1)));
    }

    private Stream<OwedWork> waiting() {
        return world.anyRuntime().orElseThrow().runs().owed(Query.all().limit(1000)).items().stream()
                .filter(work -> work.state() != OwedWork.State.PARKED);
    }

    private static boolean isLimited(OwedWork work) {
        return work.agent().equals(SLUG);
    }

    @Override
    public List<String> violations() {
        return violations;
    }

    @Override
    public List<Demand> demands() {
        return plays ? WatchedDesk.demandsOf(watcher, world.desk) : List.of();
    }
}
