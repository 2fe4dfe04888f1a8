package dev.watchpost;

import static java.util.Objects.requireNonNullElse;

import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.Limits;
import dev.watchpost.agent.internal.OutputSpec;
import dev.watchpost.alert.Notifier;
import dev.watchpost.doctor.Checkable;
import dev.watchpost.doctor.Diagnosis;
import dev.watchpost.doctor.internal.Examination;
import dev.watchpost.doctor.internal.ModelCheck;
import dev.watchpost.doctor.internal.NotifierCheck;
import dev.watchpost.doctor.internal.WatchCheck;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.NamedChannel;
import dev.watchpost.internal.Tenants;
import dev.watchpost.model.ChatModel;
import dev.watchpost.time.internal.Timekeeper;
import dev.watchpost.watch.WatchSource;
import dev.watchpost.watch.internal.NamedSources;
import dev.watchpost.workflow.WorkflowDefinition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks the parts that a {@link RuntimeBuilder} has been given, and no others, before a runtime is trusted with them.
 * It migrates nothing, runs no agent, and posts nothing unless asked. Each model gets a few small calls on made-up
 * data, which cost money and count toward no budget. Not thread-safe.
 */
public final class Doctor {
    private final RuntimeBuilder settings;
    private String tenant;
    private @Nullable String testChannel;
    private Duration timeLimit = Duration.ofMinutes(5);

    Doctor(RuntimeBuilder settings) {
        this.settings = settings;
        this.tenant = settings.tenants.stream().findFirst().orElse(Tenants.DEFAULT);
    }

    /** Sets whose token and rows are checked; by default those of the builder's first tenant. */
    public Doctor tenant(String tenant) {
        this.tenant = Tenants.checked(tenant);
        return this;
    }

    /** Also posts one message to this destination, looks it up and updates it. A pager will page somebody. */
    public Doctor postTo(String channel) {
        if (channel.isBlank() || settings.notifier == null) {
            throw new InvalidInputException("postTo", "needs a channel, and a notifier on the builder");
        }
        this.testChannel = channel.strip();
        return this;
    }

    /** Sets how long the check of one part may take; five minutes by default. */
    public Doctor timeLimit(Duration limit) {
        if (limit.toMillis() < 1) {
            throw new InvalidInputException("timeLimit", "must be at least a millisecond");
        }
        this.timeLimit = limit;
        return this;
    }

    /** Checks the store, the data, the notifier and each model. A part that fails or hangs does not stop the others. */
    public List<Diagnosis> run() {
        Timekeeper time = new Timekeeper(settings.clock);
        try {
            return examineAll(time);
        } finally {
            time.deadlines().stop();
        }
    }

    private List<Diagnosis> examineAll(Timekeeper time) {
        List<Diagnosis> found = new ArrayList<>();
        if (settings.storage != null) {
            found.addAll(examine(time, "store", settings.storage, List.of(), checkup -> {}));
        }
        if (settings.data != null) {
            found.addAll(examineData(settings.data, time));
        }
        if (settings.notifier != null) {
            found.addAll(examineNotifier("", settings.notifier, time));
        }
        new TreeMap<>(settings.namedNotifiers)
                .forEach((name, notifier) -> found.addAll(examineNotifier(name, notifier, time)));
        Stream.concat(Stream.ofNullable(settings.model), settings.namedModels.values().stream())
                .distinct()
                .forEach(model -> found.addAll(examine(
                        time,
                        "model " + model.name(),
                        model,
                        List.of(),
                        checkup -> new ModelCheck(
                                        model, settings.prices.get(model.name()), outputTokens(model), checkup)
                                .run())));
        return List.copyOf(found);
    }

    private List<Diagnosis> examineData(WatchSource data, Timekeeper time) {
        List<Diagnosis> found = new ArrayList<>();
        WatchSource usual = data;
        if (data instanceof NamedSources sources) {
            sources.others()
                    .forEach((name, source) ->
                            found.addAll(examine(time, "data " + name, source, List.of(), checkup -> {})));
            usual = requireNonNullElse(sources.usual(), data);
        }
        found.addAll(examine(time, "data", usual, List.of(), new WatchCheck(data, agents().toList(), time.instant())));
        return found;
    }

    private List<Diagnosis> examine(Timekeeper time, String name, Object part, List<String> channels, Checkable more) {
        return new Examination(name, tenant, channels).of(part, more, time.deadlines(), timeLimit);
    }

    /** @param name empty for the host's own notifier */
    private List<Diagnosis> examineNotifier(String name, Notifier notifier, Timekeeper time) {
        List<String> channels =
                destinations().flatMap(to -> channelFor(name, to).stream()).toList();
        Optional<String> test = Optional.ofNullable(testChannel).flatMap(to -> channelFor(name, to));
        return examine(time, ("notifier " + name).strip(), notifier, channels, new NotifierCheck(notifier, test, time));
    }

    /** The channel as this notifier sees it, if the destination is its to serve. */
    private Optional<String> channelFor(String notifier, String destination) {
        NamedChannel route = NamedChannel.of(destination)
                .filter(to -> settings.namedNotifiers.containsKey(to.notifier()))
                .orElse(new NamedChannel("", destination));
        return route.notifier().equals(notifier) ? Optional.of(route.channel()) : Optional.empty();
    }

    private Stream<AgentDefinition> agents() {
        return settings.agents.values().stream().map(Agent::definition);
    }

    private int outputTokens(ChatModel model) {
        return agents().filter(agent -> agent.usesModel() && uses(agent, model))
                .mapToInt(agent -> agent.limits().outputTokens())
                .min()
                .orElse(Limits.defaults().outputTokens());
    }

    private boolean uses(AgentDefinition agent, ChatModel model) {
        return Stream.concat(Stream.of(agent.model().orElse("")), agent.fallbackModel().stream())
                .anyMatch(name -> model.equals(settings.namedModels.getOrDefault(name, settings.model)));
    }

    private Stream<String> destinations() {
        Stream<String> runtimes = Stream.concat(
                Stream.ofNullable(settings.operatorChannel),
                Stream.ofNullable(settings.crewDigest).map(digest -> digest.channel()));
        return Stream.of(
                        agents().flatMap(Runnability::destinationsOf),
                        settings.workflows.values().stream().flatMap(Doctor::channelsOf),
                        runtimes)
                .flatMap(channels -> channels)
                .filter(channel -> !channel.startsWith(OutputSpec.CALLBACK))
                .distinct();
    }

    private static Stream<String> channelsOf(WorkflowDefinition workflow) {
        return Stream.concat(
                workflow.channel().stream(), workflow.steps().stream().flatMap(step -> step.destination().stream()));
    }
}
