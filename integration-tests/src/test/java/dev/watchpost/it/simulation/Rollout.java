package dev.watchpost.it.simulation;

import dev.watchpost.AgentRuntime;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentContext;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.Agents;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.deploy.Deploys;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.tool.Tool;
import dev.watchpost.trigger.Trigger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * In one seed of four, or with {@code -Dsimulation.rollouts=1} in all, the host goes through releases, a node at a time, and may go back. Each release gives one agent
 * another slug and needs that the others cannot meet, and the agent must alert as if it had never changed.
 */
final class Rollout implements Storyline {
    private static final int ONE_SEED_IN = Integer.getInteger("simulation.rollouts", 4);
    private static final String FLAG = "urgent";
    private static final String NEW_TOOL = "only_in_release_3";
    private static final List<List<Integer>> COURSES = List.of(
            List.of(2), List.of(3), List.of(2, 3), List.of(2, 1), List.of(2, 3, 2), List.of(2, 3, 1), List.of(2, 1, 3));
    private static final Duration LOOK_AGAIN = Duration.ofSeconds(20);

    private final World world;
    private final Dice dice;
    private final List<Integer> course;
    private final boolean numbered;
    private final boolean appliesLate;
    private final Map<Node, Integer> installed = new HashMap<>();
    private final Map<Node, Integer> running = new HashMap<>();
    private boolean prompted;

    Rollout(World world, Dice dice) {
        this.world = world;
        this.dice = dice;
        course = dice.oneIn(ONE_SEED_IN) ? dice.pickOf(COURSES) : List.of();
        numbered = !dice.oneIn(3);
        appliesLate = dice.oneIn(2);
        if (!course.isEmpty()) {
            world.history.add(() -> "RELEASES " + course + ", numbered " + numbered + ", applied late " + appliesLate);
            IntStream.rangeClosed(1, 3)
                    .forEach(release -> world.model.teach(slug(release), (question, results) -> {
                        prompted = true;
                        return new HonestModel.Job(List.of(), "I have no idea.");
                    }));
            world.agenda.at(
                    dice.between(World.START.plusSeconds(1), World.CLOSING.minusSeconds(120)), () -> install(0, 0));
        }
    }

    @Override
    public void configure(RuntimeBuilder builder, Node node) {
        if (course.isEmpty()) {
            return;
        }
        int release = installed.getOrDefault(node, 1);
        running.put(node, release);
        if (numbered) {
            builder.release(release);
        }
        builder.deployOnStart(!appliesLate || !installed.containsKey(node)).agents(agentOf(release));
        if (release == 3) {
            builder.tools(new PlainTool(NEW_TOOL, Tool.Effect.NONE, (input, context) -> ""));
        }
    }

    private Agent agentOf(int release) {
        AgentDefinition.Builder file = AgentDefinition.builder(slug(release))
                .description(String.valueOf(release))
                .renamedFrom(IntStream.range(1, release).mapToObj(Rollout::slug).toArray(String[]::new))
                .channel("#alerts")
                .triggers(Trigger.event(Desk.EVENT).withSubject("ticket.id"));
        if (release == 2) {
            return new InJava(file.build());
        }
        return file.noModel()
                .tools(release == 3 ? List.of(NEW_TOOL) : List.of())
                .watch(WatchQuery.of(FLAG, Desk.query(FLAG)).withTitle("rolled on {subject}"))
                .build();
    }

    private void install(int step, int position) {
        Node node = world.nodes.get(position);
        int release = course.get(step);
        installed.put(node, release);
        if (running.get(node) != release) {
            node.restartAfter(dice.upTo(Duration.ofMinutes(2)));
        }
        if (running.get(node) != release || node.runtime().isEmpty()) {
            world.soon(LOOK_AGAIN, () -> install(step, position));
        } else {
            world.soon(dice.upTo(Duration.ofMinutes(1)), () -> deploy(step, position));
        }
    }

    /** Until it has worked, as a pipeline would. */
    private void deploy(int step, int position) {
        int release = course.get(step);
        boolean goesBack = numbered && position == 0 && step > 0 && release < course.get(step - 1);
        Optional<Deploys> deploys = world.nodes.get(position).runtime().map(AgentRuntime::deploys);
        boolean done = false;
        try {
            world.history.add(() -> "DEPLOY " + release + (goesBack ? " as a rollback" : ""));
            deploys.ifPresent(goesBack ? each -> each.rollBack("the pipeline") : Deploys::apply);
            done = deploys.isPresent();
        } catch (StoreUnavailableException e) {
            world.history.add(() -> "the deploy failed: " + e.getMessage());
        } finally {
            if (!done) {
                world.soon(LOOK_AGAIN, () -> deploy(step, position));
            } else if (position + 1 < world.nodes.size()) {
                world.soon(dice.upTo(Duration.ofMinutes(6)), () -> install(step, position + 1));
            } else if (step + 1 < course.size()) {
                world.soon(dice.upTo(Duration.ofMinutes(3)), () -> install(step + 1, 0));
            }
        }
    }

    @Override
    public List<Demand> demands() {
        return course.isEmpty()
                ? List.of()
                : world.desk.now().stream()
                        .map(ticket -> new Demand(
                                "the rolled agent on " + ticket.id(),
                                message -> message.title().equals("rolled on " + ticket.id()),
                                ticket.flags().contains(FLAG) ? 1 : 0,
                                isFlagged(world.desk.everyRevision(), ticket.id()) ? 1 : 0))
                        .toList();
    }

    @Override
    public List<String> violations() {
        if (course.isEmpty()) {
            return List.of();
        }
        List<String> violations = new ArrayList<>(prompted ? List.of("a Java agent was run as a prompt") : List.of());
        Agents agents = world.anyRuntime().orElseThrow().agents();
        String last = slug(course.get(course.size() - 1));
        List<String> stored = agents.list().stream()
                .map(agent -> agent.definition().slug())
                .filter(slug -> slug.startsWith("rolled"))
                .toList();
        if (!stored.equals(List.of(last))) {
            violations.add("the store has " + stored + " in place of " + last);
        } else if (numbered) {
            // Without numbers, an old node that restarts may rightly deploy.
            List<Integer> deployed = new ArrayList<>();
            agents.history(last)
                    .forEach(version ->
                            deployed.add(0, Integer.valueOf(version.definition().description())));
            // The first release may never have reached the store.
            if (!deployed.subList(deployed.get(0) == 1 ? 1 : 0, deployed.size()).equals(course)) {
                violations.add("the releases were deployed in the order " + deployed);
            }
        }
        return violations;
    }

    private static String slug(int release) {
        return "rolled-" + release;
    }

    private static boolean isFlagged(List<Desk.Ticket> tickets, String id) {
        return tickets.stream()
                .anyMatch(ticket -> ticket.id().equals(id) && ticket.flags().contains(FLAG));
    }

    private final class InJava implements Agent {
        private final AgentDefinition definition;

        InJava(AgentDefinition definition) {
            this.definition = definition;
        }

        @Override
        public AgentDefinition definition() {
            return definition;
        }

        @Override
        public String run(AgentContext context) {
            String ticket = context.subject().orElseThrow();
            world.spend(Duration.ofSeconds(2));
            return isFlagged(world.desk.now(), ticket)
                    ? context.alerts()
                            .alert(ticket, FLAG, "rolled on " + ticket, "")
                            .outcome()
                            .name()
                    : "";
        }
    }
}
