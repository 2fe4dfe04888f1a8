package dev.watchpost;

import static java.util.Objects.requireNonNull;

import dev.watchpost.agent.Agent;
import dev.watchpost.agent.internal.OutputSpec;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SubjectLookup;
import dev.watchpost.conversation.ConversationHost;
import dev.watchpost.crew.internal.WeeklyDigest;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Slugs;
import dev.watchpost.internal.Tenants;
import dev.watchpost.ledger.TagLedger;
import dev.watchpost.memory.MemoryStore;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.internal.Mask;
import dev.watchpost.run.ArtifactReceiver;
import dev.watchpost.run.RunListener;
import dev.watchpost.skill.SkillSet;
import dev.watchpost.skill.SkillStore;
import dev.watchpost.spend.Budget;
import dev.watchpost.spend.Price;
import dev.watchpost.store.Store;
import dev.watchpost.store.internal.JoiningStore;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.time.BusinessDays;
import dev.watchpost.time.SimulatedClock;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolSet;
import dev.watchpost.trigger.TriggerKind;
import dev.watchpost.watch.WatchSource;
import dev.watchpost.watch.internal.NamedSources;
import dev.watchpost.workflow.WorkflowDefinition;
import java.net.URI;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.InstantSource;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Describes an {@link AgentRuntime}. Only the store and the notifier are required. Not thread-safe. */
public final class RuntimeBuilder {
    private static final Duration SHORTEST_LEASE = Duration.ofSeconds(1);

    @Nullable
    Storage storage;

    @Nullable
    JoiningStore joining;

    @Nullable
    Notifier notifier;

    final Map<String, Notifier> namedNotifiers = new HashMap<>();

    @Nullable
    URI consoleUrl;

    @Nullable
    ChatModel model;

    final Map<String, ChatModel> namedModels = new HashMap<>();
    final Map<String, Price> prices = new HashMap<>();

    @Nullable
    Function<String, Budget> budgets;

    ZoneId billingZone = ZoneOffset.UTC;

    WeeklyDigest.@Nullable Schedule crewDigest;

    @Nullable
    WatchSource data;

    final List<Tool> tools = new ArrayList<>();
    final Map<String, TriggerKind> triggerKinds = new HashMap<>();
    final Map<String, Agent> agents = new LinkedHashMap<>();
    final Map<String, WorkflowDefinition> workflows = new LinkedHashMap<>();
    final Map<String, ArtifactReceiver> callbacks = new HashMap<>();
    final Map<String, ConversationHost> conversations = new HashMap<>();
    List<String> tenants = List.of(Tenants.DEFAULT);

    @Nullable
    SubjectLookup subjects;

    @Nullable
    BusinessDays calendar;

    @Nullable
    Mask mask;

    @Nullable
    TagLedger ledger;

    @Nullable
    MemoryStore memory;

    @Nullable
    SkillStore skillStore;

    final List<SkillSet> skills = new ArrayList<>();

    final List<RunListener> listeners = new ArrayList<>();
    InstantSource clock = InstantSource.system();

    @Nullable
    String operatorChannel;

    long release;
    boolean deploysOnStart = true;
    boolean mergesEdits;
    boolean pausesGone;
    boolean schedules = true;
    boolean eventTriggers = true;
    boolean workflowsEnabled = true;
    int workers = 8;
    int runsPerTenant;
    Duration pollInterval = Duration.ofSeconds(1);
    Duration lease = Duration.ofSeconds(16);
    Duration drainTime = Duration.ofSeconds(30);
    Duration retention = Duration.ofDays(30);

    @Nullable
    Duration historyRetention;

    int maxTextLength = 4_000_000;
    boolean agentsTakeTurnsInChannels;
    boolean screening = true;
    Predicate<Throwable> passingFaults = thrown -> false;
    boolean logsMessages;

    RuntimeBuilder() {}

    /** Sets where state is kept. Required. */
    public RuntimeBuilder store(Store store) {
        joining = store instanceof JoiningStore joins ? joins : null;
        if (!((joining == null ? store : joining.storage()) instanceof Storage inside)) {
            throw new InvalidInputException("store", "must come from JdbcStore");
        }
        this.storage = inside;
        return this;
    }

    /** Sets how people are told. Required. */
    public RuntimeBuilder notifier(Notifier notifier) {
        this.notifier = notifier;
        return this;
    }

    /**
     * Adds a notifier that a destination can name. With the name {@code pagerduty}, it gets the messages for {@code
     * pagerduty:support}, whose channel it sees as {@code support}. Give every node the same.
     */
    public RuntimeBuilder notifier(String name, Notifier notifier) {
        if (OutputSpec.CALLBACK.equals(Slugs.checked("notifier", name) + ":")) {
            throw new InvalidInputException(
                    "notifier", "cannot be named '" + name + "', which artifacts' receivers use");
        }
        if (namedNotifiers.putIfAbsent(name, requireNonNull(notifier)) != null) {
            throw new InvalidInputException("notifier", "two are named '" + name + "'");
        }
        return this;
    }

    /** Sets the address at which people open the console, so that alerts and approval requests link to it. */
    public RuntimeBuilder consoleUrl(URI url) {
        if (!url.toString().matches("(?i)https?://[^/].*")) {
            throw new InvalidInputException("consoleUrl", "must be an http or https address");
        }
        // One copied from a browser names a page too.
        this.consoleUrl = URI.create(url.toASCIIString().split("#", 2)[0]);
        return this;
    }

    /** Sets the model of agents that name none. */
    public RuntimeBuilder model(ChatModel model) {
        this.model = model;
        return this;
    }

    /** Adds a model that agents can name, as their own or as their fallback. */
    public RuntimeBuilder model(String name, ChatModel model) {
        namedModels.put(name, model);
        return this;
    }

    /** Sets the price of the model with this {@link ChatModel#name()}. Calls to a model with none are counted in tokens alone. */
    public RuntimeBuilder price(String model, Price price) {
        prices.put(model, requireNonNull(price));
        return this;
    }

    /** Sets the budget that each tenant has, for all its agents and workflows together. Every model then needs a price. */
    public RuntimeBuilder budget(Budget budget) {
        return budgetPerTenant(tenant -> budget);
    }

    /**
     * Sets how a tenant's budget is looked up. It is asked before each model call, so it must be quick and thread-safe; if
     * it throws, the run fails and calls no model. Every model then needs a price.
     */
    public RuntimeBuilder budgetPerTenant(Function<String, Budget> ofTenant) {
        this.budgets = ofTenant;
        return this;
    }

    /** Sets where the days and months of spend begin; UTC by default. Give every node the same. */
    public RuntimeBuilder billingZone(ZoneId zone) {
        this.billingZone = zone;
        return this;
    }

    /**
     * Posts each tenant's crew health for the seven days before, each week at this time in the billing zone. Off by
     * default. Give every node that has workers the same. After an outage, only the first week that was missed is
     * posted.
     */
    public RuntimeBuilder crewDigest(String channel, DayOfWeek day, LocalTime time) {
        if (channel.isBlank()) {
            throw new InvalidInputException("crewDigest", "needs a channel");
        }
        this.crewDigest = new WeeklyDigest.Schedule(channel, requireNonNull(day), time.truncatedTo(ChronoUnit.SECONDS));
        return this;
    }

    /** Sets the data that watch queries run on, and adds the tools that query it. */
    public RuntimeBuilder data(WatchSource data) {
        this.data = NamedSources.withUsual(this.data, data);
        return this;
    }

    /**
     * Adds a further source of data, which a watch query chooses with {@code data: name}. Its tools are known as
     * {@code name_query_data} and so on, and its kind of trigger as {@code name.poll}.
     */
    public RuntimeBuilder data(String name, WatchSource data) {
        this.data = NamedSources.with(this.data, name, data);
        return this;
    }

    /** Adds a kind of trigger, which a file uses with {@code kind: name}. */
    public RuntimeBuilder trigger(String name, TriggerKind kind) {
        triggerKinds.put(name, requireNonNull(kind, "kind"));
        return this;
    }

    /** Adds tools. An agent can call only those that its definition lists. */
    public RuntimeBuilder tools(ToolSet... toolSets) {
        Arrays.stream(toolSets).forEach(set -> tools.addAll(set.tools()));
        return this;
    }

    /** Adds agents, which every tenant gets. */
    public RuntimeBuilder agents(Agent... agents) {
        return agents(List.of(agents));
    }

    /** Adds agents, which every tenant gets. */
    public RuntimeBuilder agents(Collection<? extends Agent> agents) {
        for (Agent agent : agents) {
            if (this.agents.putIfAbsent(agent.definition().slug(), agent) != null) {
                throw new InvalidInputException(
                        "agents", "two are named '" + agent.definition().slug() + "'");
            }
        }
        return this;
    }

    /** Adds workflows, which every tenant gets. Their steps' agents must be given to this builder too. */
    public RuntimeBuilder workflows(WorkflowDefinition... workflows) {
        return workflows(List.of(workflows));
    }

    /** Adds workflows, which every tenant gets. Their steps' agents must be given to this builder too. */
    public RuntimeBuilder workflows(Collection<WorkflowDefinition> workflows) {
        for (WorkflowDefinition workflow : workflows) {
            if (this.workflows.putIfAbsent(workflow.slug(), workflow) != null) {
                throw new InvalidInputException("workflows", "two are named '" + workflow.slug() + "'");
            }
        }
        return this;
    }

    /**
     * Sets the number of the host's release, such as a build number, which must rise from one to the next. A node then
     * never deploys over a higher one unless it is told to {@linkplain dev.watchpost.deploy.Deploys#rollBack roll back}.
     * Without numbers, the node that started last has the newest files.
     */
    public RuntimeBuilder release(long number) {
        this.release = atLeast("release", number, 1L);
        return this;
    }

    /**
     * Sets whether {@code start()} deploys the builder's files, as it does by default. If not, the node serves what the
     * store has until the host calls {@code deploys().apply()}, so a host that fails to boot changes no agent.
     */
    public RuntimeBuilder deployOnStart(boolean on) {
        this.deploysOnStart = on;
        return this;
    }

    /**
     * Sets whether an operator's edit outlasts a change to other fields of the file. By default a changed file replaces
     * every edit, except those that made the agent less live.
     */
    public RuntimeBuilder mergeOperatorEdits(boolean on) {
        this.mergesEdits = on;
        return this;
    }

    /** Sets whether a deploy pauses the agents and workflows whose files are gone. By default they keep running. */
    public RuntimeBuilder pauseAgentsWithoutFiles(boolean on) {
        this.pausesGone = on;
        return this;
    }

    /** Switches all workflows on or off; on by default. While they are off none begins, and those under way finish. */
    public RuntimeBuilder workflowsEnabled(boolean on) {
        this.workflowsEnabled = on;
        return this;
    }

    /** Adds the code that gets artifacts whose destination is {@code callback:<name>}. */
    public RuntimeBuilder callback(String name, ArtifactReceiver receiver) {
        callbacks.put(Slugs.checked("callback", name), receiver);
        return this;
    }

    /**
     * Lets one of the builder's agents hold conversations. If the declaration has the comment lane, the agent's event
     * triggers wake that lane.
     */
    public RuntimeBuilder conversation(String agent, ConversationHost host) {
        if (conversations.putIfAbsent(agent, host) != null) {
            throw new InvalidInputException("conversation", "is declared twice for '" + agent + "'");
        }
        return this;
    }

    /**
     * Sets the tenants whose schedules run from the start, besides those that the store already knows. By default that
     * is the default tenant alone.
     */
    public RuntimeBuilder tenants(Collection<String> tenants) {
        this.tenants = tenants.stream().map(Tenants::checked).toList();
        return this;
    }

    /** Sets how subjects are looked up. By default any id is accepted, and alerts have no link. */
    public RuntimeBuilder subjects(SubjectLookup subjects) {
        this.subjects = subjects;
        return this;
    }

    /** Sets the days that escalation rules count as business days. An agent with such a rule needs it. */
    public RuntimeBuilder calendar(BusinessDays calendar) {
        this.calendar = calendar;
        return this;
    }

    /**
     * Sets where tags are kept; by default, in the store. If the ledger fails for an alert, that alert is tried each
     * minute while those behind it go ahead. After a day it is parked, or rejected if the ledger answers reads and only
     * refuses the claim.
     */
    public RuntimeBuilder ledger(TagLedger ledger) {
        this.ledger = ledger;
        return this;
    }

    /** Sets where agents' memory is kept; by default, in the store. */
    public RuntimeBuilder memoryStore(MemoryStore memory) {
        this.memory = memory;
        return this;
    }

    /**
     * Adds system skills. At start-up they become the store's, and stored ones that are in no set are retired. If this is
     * never called, the store's are left as they are.
     */
    public RuntimeBuilder skills(SkillSet skills) {
        this.skills.add(skills);
        return this;
    }

    /** Sets where skills are kept; by default, in the store. */
    public RuntimeBuilder skillStore(SkillStore store) {
        this.skillStore = store;
        return this;
    }

    /**
     * Sets what hides card numbers, addresses and the like in all text on its way to a model, and in the steps that
     * listeners get. The store keeps the original, and nothing is unmasked: a tool gets what the model wrote, so leave
     * the ids that it must pass on. The function must be thread-safe; if it throws, the text goes nowhere.
     */
    public RuntimeBuilder mask(UnaryOperator<String> mask) {
        this.mask = new Mask(mask);
        return this;
    }

    /** Adds a listener. */
    public RuntimeBuilder listener(RunListener listener) {
        listeners.add(listener);
        return this;
    }

    /** Sets the clock; the system's by default. A {@link SimulatedClock} also takes the place of the workers. */
    public RuntimeBuilder clock(InstantSource clock) {
        this.clock = clock;
        return this;
    }

    /**
     * Sets where to tell of silent triggers, agents that keep failing and messages that did not arrive. By default the
     * first two go to the agent's own channel.
     */
    public RuntimeBuilder operatorChannel(String channel) {
        this.operatorChannel = channel;
        return this;
    }

    /**
     * Switches screening on or off; on by default. It takes event runs in batches, and ends those that find nothing new
     * at a fraction of the cost. Listeners hear of such a run after its queries have run, so switch it off if the data
     * depends on something that a listener sets when a run starts.
     */
    public RuntimeBuilder screeningEnabled(boolean on) {
        this.screening = on;
        return this;
    }

    /**
     * Says which of the host's exceptions mean that something is away for now. Work that meets one is tried again for a
     * day, and work that meets any other for a quarter of an hour. The test sees an exception and each of its causes, and
     * adds to those that always pass: I/O errors, time-outs, and JDBC's transient and recoverable errors.
     */
    public RuntimeBuilder passingFaults(Predicate<Throwable> passes) {
        this.passingFaults = requireNonNull(passes, "passes");
        return this;
    }

    /**
     * Sets whether what the host's tools, agents and other parts throw is logged with its messages. By default only types
     * and stacks are, since a message may hold a secret. Either way no message is stored or shown to a model.
     */
    public RuntimeBuilder logExceptionMessages(boolean on) {
        this.logsMessages = on;
        return this;
    }

    /** Switches all cron triggers on or off; on by default. A slot that this node serves while they are off is skipped. */
    public RuntimeBuilder schedulesEnabled(boolean on) {
        this.schedules = on;
        return this;
    }

    /** Switches all event triggers on or off; on by default. While they are off, events are stored and start nothing. */
    public RuntimeBuilder eventTriggersEnabled(boolean on) {
        this.eventTriggers = on;
        return this;
    }

    /**
     * Sets how many runs this node works on at once; 8 by default. With 0 it publishes and reads, and does no work.
     * Deliveries have eight more threads, and timers and calls to the host four each, so that none starves another.
     */
    public RuntimeBuilder workers(int workers) {
        this.workers = atLeast("workers", workers, 0);
        return this;
    }

    /**
     * Sets how many runs one tenant may have at work over all nodes. By default the default tenant has no limit, and
     * each other tenant may have half as many as this node has workers.
     */
    public RuntimeBuilder concurrentRunsPerTenant(int runs) {
        this.runsPerTenant = atLeast("concurrentRunsPerTenant", runs, 1);
        return this;
    }

    /** Sets how often this node looks for work that other nodes have queued; each second by default. */
    public RuntimeBuilder pollInterval(Duration interval) {
        this.pollInterval = atLeast("pollInterval", interval, Duration.ofMillis(10));
        return this;
    }

    /**
     * Sets how long a node may be silent before others take its work over, which they notice within half as long again.
     * Sixteen seconds by default, and at least one. Give every node the same.
     */
    public RuntimeBuilder lease(Duration lease) {
        this.lease = atLeast("lease", lease, SHORTEST_LEASE);
        return this;
    }

    /** Sets how long {@link AgentRuntime#close()} waits for running work; thirty seconds by default. */
    public RuntimeBuilder drainTime(Duration time) {
        this.drainTime = atLeast("drainTime", time, Duration.ZERO);
        return this;
    }

    /**
     * Sets how long events, trail entries and transcripts are kept, and so how long an event's id is remembered. Thirty
     * days by default, and at least an hour. Tags never expire.
     */
    public RuntimeBuilder retention(Duration retention) {
        this.retention = atLeast("retention", retention, Duration.ofHours(1));
        return this;
    }

    /**
     * Sets how long finished runs, alerts and records of usage are kept, which is for ever by default and never less than
     * {@link #retention}. Once this is set, a run that found nothing new goes with {@link #retention}. Tags, daily spend,
     * approvals, artifacts and whatever is still owed or undelivered stay.
     */
    public RuntimeBuilder historyRetention(Duration retention) {
        this.historyRetention = atLeast("historyRetention", retention, Duration.ofHours(1));
        return this;
    }

    /**
     * Sets the most characters of an agent's instructions and of a run's output; 4,000,000 by default. What is stored
     * already is never refused.
     */
    public RuntimeBuilder maxTextLength(int chars) {
        if (chars < 1) {
            throw new InvalidInputException("maxTextLength", "must be at least 1");
        }
        this.maxTextLength = chars;
        return this;
    }

    /**
     * Sets whether agents that share a channel take turns in it, so that one's backlog does not hold up another's alert.
     * Each agent's own messages keep their order. By default a channel's messages go oldest first.
     */
    public RuntimeBuilder agentsTakeTurnsInChannels(boolean takeTurns) {
        this.agentsTakeTurnsInChannels = takeTurns;
        return this;
    }

    /** A doctor for the parts that have been set. None is required, and no runtime is built. */
    public Doctor doctor() {
        return new Doctor(this);
    }

    /**
     * A runtime that has not started. Later changes to this builder do not reach it.
     *
     * @throws InvalidInputException naming all that is missing, or that an agent needs and was not given
     */
    public AgentRuntime build() {
        if (storage == null) {
            throw new InvalidInputException("store", "is required, as in store(JdbcStore.sqlite(path))");
        }
        if (notifier == null) {
            throw new InvalidInputException("notifier", "is required, since failures must reach somebody");
        }
        return new AgentRuntime(new Node(new Wiring(this, storage, notifier)));
    }

    /** The data's, and over them the host's own. */
    Map<String, TriggerKind> allTriggerKinds() {
        Map<String, TriggerKind> all = new HashMap<>(data == null ? Map.of() : data.triggerKinds());
        all.putAll(triggerKinds);
        return all;
    }

    private static <T extends Comparable<T>> T atLeast(String setting, T value, T least) {
        if (value.compareTo(least) < 0) {
            throw new InvalidInputException(setting, "must be at least " + least);
        }
        return value;
    }
}
