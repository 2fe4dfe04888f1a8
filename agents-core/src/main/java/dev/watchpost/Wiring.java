package dev.watchpost;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.TextLimit;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.internal.delivery.AlertFeed;
import dev.watchpost.alert.internal.delivery.ChannelWorker;
import dev.watchpost.alert.internal.delivery.MessageSender;
import dev.watchpost.alert.internal.episode.Rearming;
import dev.watchpost.alert.internal.escalation.Escalations;
import dev.watchpost.alert.internal.outbox.ButtonRouter;
import dev.watchpost.alert.internal.outbox.MessageUpdater;
import dev.watchpost.alert.internal.outbox.NotifierRouter;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.alert.internal.review.ReviewFeed;
import dev.watchpost.alert.internal.review.Reviews;
import dev.watchpost.conversation.internal.BehaviourStore;
import dev.watchpost.conversation.internal.ConversationExecutor;
import dev.watchpost.conversation.internal.Turns;
import dev.watchpost.crew.internal.CrewHealthCalculator;
import dev.watchpost.crew.internal.WeeklyDigest;
import dev.watchpost.deploy.internal.BacklogCounter;
import dev.watchpost.deploy.internal.Deployer;
import dev.watchpost.deploy.internal.HostStores;
import dev.watchpost.deploy.internal.LedgerSwitch;
import dev.watchpost.deploy.internal.TenantDeploy;
import dev.watchpost.dispatch.alarm.AgentNotices;
import dev.watchpost.dispatch.alarm.FailureAlarm;
import dev.watchpost.dispatch.alarm.OverdueAlarm;
import dev.watchpost.dispatch.event.Cooldowns;
import dev.watchpost.dispatch.event.Dispatcher;
import dev.watchpost.dispatch.event.RequestLog;
import dev.watchpost.dispatch.feed.Feeds;
import dev.watchpost.dispatch.retention.Erasure;
import dev.watchpost.dispatch.retention.Retention;
import dev.watchpost.dispatch.schedule.Schedules;
import dev.watchpost.feedback.internal.FeedbackCases;
import dev.watchpost.feedback.internal.RatingDesk;
import dev.watchpost.internal.Tenants;
import dev.watchpost.ledger.TagLedger;
import dev.watchpost.memory.MemoryStore;
import dev.watchpost.run.internal.agent.AgentExecutor;
import dev.watchpost.run.internal.agent.AgentServices;
import dev.watchpost.run.internal.alerting.AlertingServices;
import dev.watchpost.run.internal.alerting.FloodAlarm;
import dev.watchpost.run.internal.approval.ApprovalDesk;
import dev.watchpost.run.internal.approval.ApprovalMessages;
import dev.watchpost.run.internal.approval.ArtifactPublisher;
import dev.watchpost.run.internal.approval.CallbackNotifier;
import dev.watchpost.run.internal.episode.Looks;
import dev.watchpost.run.internal.inbox.InboxWorker;
import dev.watchpost.run.internal.inbox.Screen;
import dev.watchpost.run.internal.loop.ModelRegistry;
import dev.watchpost.run.internal.loop.ToolRegistry;
import dev.watchpost.run.internal.metering.Accounting;
import dev.watchpost.run.internal.owed.Breakers;
import dev.watchpost.run.internal.owed.FaultRules;
import dev.watchpost.run.internal.owed.OwedQueue;
import dev.watchpost.run.internal.owed.Retries;
import dev.watchpost.run.internal.owed.RunDependencies;
import dev.watchpost.run.internal.queue.Listeners;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.run.internal.session.Handover;
import dev.watchpost.run.internal.session.Runner;
import dev.watchpost.run.internal.session.Watchdog;
import dev.watchpost.skill.SkillStore;
import dev.watchpost.skill.internal.Seeding;
import dev.watchpost.spend.Budget;
import dev.watchpost.spend.internal.BudgetKeeper;
import dev.watchpost.store.internal.JoiningStore;
import dev.watchpost.store.internal.Replaceable;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.Workers;
import dev.watchpost.time.internal.Timekeeper;
import dev.watchpost.tool.Tool;
import dev.watchpost.trigger.internal.TriggerKinds;
import dev.watchpost.workflow.internal.WorkflowEngine;
import dev.watchpost.workflow.internal.WorkflowTarget;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds a runtime's parts and connects them. It touches no store and starts no thread. */
final class Wiring {
    final Storage storage;
    final @Nullable JoiningStore joining;
    final InstantSource clock;
    final Timekeeper time;
    final TagLedger ledger;
    final MemoryStore memory;
    final SkillStore skills;
    final Replaceable<TagLedger> ledgerHome;
    final Replaceable<MemoryStore> memoryHome;
    final Replaceable<SkillStore> skillsHome;

    final Workers.Options workerOptions;
    final RuntimeBuilder scratchSettings;
    final boolean hasOperatorChannel;

    final Outbox outbox;
    final Reviews reviews;
    final ButtonRouter presses;
    final RatingDesk ratings;

    final Catalog catalog;
    final RunQueue queue;
    final Retries retries;
    final Accounting accounting;
    final AgentServices services;
    final Runnability runnability;
    final CrewHealthCalculator crewHealth;
    final ApprovalDesk approvals;
    final BehaviourStore behaviours;
    final Turns turns;
    final Watchdog watchdog = new Watchdog();

    final RequestLog requests;
    final Erasure erasure;
    final Deployer deployer;
    final LedgerSwitch ledgerSwitch;
    final Handover handover;
    final boolean deploysOnStart;
    final Dispatcher dispatcher;

    private final RunEndStages endStages;
    private final Map<Task.Kind, Consumer<Task>> handlers = new EnumMap<>(Task.Kind.class);

    Wiring(RuntimeBuilder settings, Storage storage, Notifier notifier) {
        this.storage = storage;
        joining = settings.joining;
        clock = settings.clock;
        time = new Timekeeper(clock, settings.logsMessages);
        ledgerHome = Replaceable.of(storage, TagLedger.class, settings.ledger);
        ledger = ledgerHome.service();
        memoryHome = Replaceable.of(storage, MemoryStore.class, settings.memory);
        memory = memoryHome.service();
        skillsHome = Replaceable.of(storage, SkillStore.class, settings.skillStore);
        skills = skillsHome.service();

        workerOptions =
                new Workers.Options(settings.workers, settings.pollInterval, settings.lease, settings.drainTime);
        scratchSettings = ScratchRuntime.withoutSideEffects(settings);
        Listeners listeners = new Listeners(storage, time, settings.listeners, settings.mask);
        CallbackNotifier callbacks = new CallbackNotifier(storage, Map.copyOf(settings.callbacks));

        outbox = new Outbox(time, settings.operatorChannel, listeners::alertSettled);
        reviews = new Reviews(time, outbox, settings.subjects != null);
        presses = new ButtonRouter(storage);
        hasOperatorChannel = settings.operatorChannel != null;
        AlertingServices alerting = connectDelivery(settings, notifier, callbacks);

        catalog = new Catalog(
                time, Map.of(AgentTarget.KIND, AgentTarget::read, WorkflowTarget.KIND, WorkflowTarget::read));
        queue = new RunQueue(time, catalog, runsPerTenant(settings.runsPerTenant, settings.workers), this::endStages);
        ratings = new RatingDesk(time, catalog, queue, outbox);
        catalog.observe(FeedbackCases::agentChanged);
        Set<String> inJava = agentsInJava(settings).keySet();
        OwedQueue owed = new OwedQueue(
                time,
                catalog,
                new Breakers(time, outbox),
                target -> target instanceof AgentTarget agent
                        && !agent.definition().watch().isEmpty()
                        && !agent.needsJava()
                        && !inJava.contains(agent.slug()));
        retries = new Retries(storage, queue, owed);
        accounting = accounting(settings);
        services = services(settings, alerting, owed);
        TriggerKinds triggerKinds = new TriggerKinds(settings.allTriggerKinds());
        runnability = new Runnability(
                services, callbacks, triggerKinds, agentsInJava(settings), Set.copyOf(settings.conversations.keySet()));
        crewHealth = new CrewHealthCalculator(time, settings.billingZone, catalog);
        approvals = new ApprovalDesk(
                storage,
                time,
                queue,
                new ArtifactPublisher(time, outbox, alerting.notifiers()::split),
                new ApprovalMessages(time, outbox, catalog, Optional.ofNullable(settings.operatorChannel)));
        behaviours = new BehaviourStore(storage, catalog, settings.conversations);
        behaviours.requireAgents(settings.agents);
        turns = new Turns(storage, time, catalog, queue, behaviours);
        WorkflowEngine workflowEngine =
                new WorkflowEngine(time, catalog, queue, approvals, outbox, settings.workflowsEnabled);

        requests = new RequestLog(storage, time);
        erasure = new Erasure(storage, queue, ledger, memory, time);
        Retention retention = new Retention(storage, time, catalog, settings.retention, settings.historyRetention);
        WeeklyDigest digest =
                new WeeklyDigest(storage, crewHealth, outbox, alerting.notifiers()::split, settings.crewDigest);
        deployer = deployer(settings, retention, digest);
        deploysOnStart = settings.deploysOnStart;
        ledgerSwitch = new LedgerSwitch(ledgerHome, outbox, time);
        handover = new Handover(storage, time, queue, catalog, new NodeNeeds(runnability), settings.pollInterval);
        handlers.put(Task.Kind.CREW_DIGEST, digest::handle);
        handlers.put(Task.Kind.RETENTION, retention::handle);
        handlers.put(Task.Kind.LOST_NOTICE, task -> storage.change(tx -> outbox.followUpLostNotices(tx, task)));
        handlers.put(Task.Kind.FLOOD, new FloodAlarm(storage, time, catalog, queue, outbox)::handle);

        AgentNotices notices = new AgentNotices(catalog, outbox);
        endStages = new RunEndStages(
                new Cooldowns(catalog), new FailureAlarm(notices), owed, listeners, approvals, workflowEngine);
        dispatcher = connectTriggers(settings.eventTriggers, settings.schedules, workflowEngine, notices);
        Feeds feeds = new Feeds(storage, time, catalog, notices, triggerKinds, dispatcher::publish);
        catalog.observe(feeds);
        handlers.put(Task.Kind.FEED, feeds::handle);
        connectRuns(listeners, workflowEngine);
        Screen screen = new Screen(
                alerting,
                settings.screening ? settings.data : null,
                time,
                owed.followsRows()
                        .and(target -> behaviours.findHost(target.slug()).isEmpty()
                                && !((AgentTarget) target).needsConversation()));
        handlers.put(
                Task.Kind.INBOX, new InboxWorker(storage, time, catalog, queue, screen, listeners, endStages)::handle);
    }

    void handle(Task task) {
        requireNonNull(handlers.get(task.kind())).accept(task);
    }

    private RunEndStages endStages() {
        return endStages;
    }

    private AlertingServices connectDelivery(RuntimeBuilder settings, Notifier notifier, CallbackNotifier callbacks) {
        NotifierRouter router =
                new NotifierRouter(notifier, Map.copyOf(settings.namedNotifiers), callbacks, settings.consoleUrl);
        AlertFeed feed = new AlertFeed(storage, time, settings.subjects);
        ChannelWorker channelWorker = new ChannelWorker(
                storage,
                time,
                new MessageSender(storage, time, outbox, ledger, router, feed),
                settings.agentsTakeTurnsInChannels);
        outbox.observe(reviews);
        presses.route(Notification.Kind.ALERT, reviews);
        handlers.put(Task.Kind.DELIVER, channelWorker::handle);
        handlers.put(Task.Kind.DELIVER_TO_HOST, channelWorker::handle);
        handlers.put(Task.Kind.TELL_HOST_OF_ALERT, feed::handle);
        handlers.put(Task.Kind.REWRITE, new MessageUpdater(storage, time, router)::handle);
        handlers.put(Task.Kind.TELL_HOST, new ReviewFeed(storage, time, settings.subjects)::handle);
        handlers.put(Task.Kind.ESCALATE, new Escalations(storage, time, outbox)::handle);
        Rearming rearming = new Rearming(storage, time, ledger, reviews);
        handlers.put(Task.Kind.RELEASE_TAG, rearming::handle);
        return new AlertingServices(
                storage, outbox, channelWorker, ledger, rearming, router, settings.subjects, settings.calendar);
    }

    private Dispatcher connectTriggers(
            boolean eventsOn, boolean schedulesOn, WorkflowEngine workflowEngine, AgentNotices notices) {
        OverdueAlarm overdueAlarm = new OverdueAlarm(storage, time, notices);
        Schedules schedules = new Schedules(
                storage, time, catalog, queue, overdueAlarm, target -> schedulesOn && workflowEngine.allows(target));
        Dispatcher events = new Dispatcher(
                storage,
                time,
                deployer::roster,
                queue,
                overdueAlarm,
                target -> eventsOn && workflowEngine.allows(target));
        catalog.observe(schedules);
        catalog.observe(overdueAlarm);
        catalog.observe(Looks::targetChanged);
        handlers.put(Task.Kind.LOOK_AGAIN, new Looks(storage, time, catalog, queue)::handle);

        handlers.put(Task.Kind.DISPATCH, events::handle);
        handlers.put(Task.Kind.SCHEDULE, schedules::handle);
        handlers.put(Task.Kind.TRIGGER_OVERDUE, overdueAlarm::handle);
        return events;
    }

    private void connectRuns(Listeners listeners, WorkflowEngine workflowEngine) {
        AgentExecutor agents = new AgentExecutor(services, watchdog, approvals, runnability.agentsInJava());
        ConversationExecutor conversations = new ConversationExecutor(storage, catalog, behaviours, agents);
        Runner.Executor executor = session -> session.target() instanceof WorkflowTarget
                ? workflowEngine.execute(session)
                : conversations.handles(session.run()) ? conversations.execute(session) : agents.execute(session);
        catalog.observe(queue::targetChanged);
        catalog.observe(retries);
        handlers.put(Task.Kind.OWED_WORK, retries::handle);

        approvals.observe(listeners::approvalChanged);
        approvals.observe(workflowEngine);
        approvals.observe(crewHealth::approvalChanged);
        presses.route(Notification.Kind.APPROVAL, approvals::pressed);
        handlers.put(Task.Kind.RUN, new Runner(storage, time, queue, listeners, executor, handover)::handle);
        handlers.put(Task.Kind.APPROVAL, approvals::handle);
    }

    private AgentServices services(RuntimeBuilder settings, AlertingServices alerting, OwedQueue owed) {
        List<Tool> tools = new ArrayList<>(settings.data == null ? List.of() : settings.data.tools());
        tools.addAll(settings.tools);
        ModelRegistry models =
                new ModelRegistry(settings.model, Map.copyOf(settings.namedModels)).behind(settings.mask);
        TextLimit textLimit = new TextLimit(settings.maxTextLength);
        textLimit.guard(catalog);
        return new AgentServices(
                time,
                models,
                accounting,
                new ToolRegistry(tools),
                settings.data,
                memory,
                skills,
                alerting,
                queue,
                new RunDependencies.Shared(
                        storage, owed, new FaultRules(settings.passingFaults), time.faultLog(AgentExecutor.class)),
                textLimit);
    }

    private Deployer deployer(RuntimeBuilder settings, Retention retention, WeeklyDigest digest) {
        BacklogCounter backlog = new BacklogCounter(services.alerting(), settings.data, time);
        return new Deployer(
                storage,
                runnability.release(settings),
                settings.tenants,
                new Seeding(skills, time, List.copyOf(settings.skills)),
                new TenantDeploy(catalog, queue, outbox, time, runnability::canRun),
                backlog,
                new HostStores(ledgerHome, memoryHome, backlog, time),
                (tx, tenant) -> {
                    retention.admit(tx, tenant);
                    digest.admit(tx, tenant);
                });
    }

    private Accounting accounting(RuntimeBuilder settings) {
        Accounting built = new Accounting(
                Map.copyOf(settings.prices),
                requireNonNullElse(settings.budgets, tenant -> Budget.none()),
                settings.billingZone,
                catalog,
                new BudgetKeeper(outbox));
        if (settings.budgets != null) {
            built.requirePrices(
                    "budget",
                    Stream.concat(Stream.ofNullable(settings.model), settings.namedModels.values().stream())
                            .toList());
        }
        return built;
    }

    private static Map<String, Agent> agentsInJava(RuntimeBuilder settings) {
        Map<String, Agent> agents = new HashMap<>(settings.agents);
        agents.values().removeIf(AgentDefinition.class::isInstance);
        return agents;
    }

    private static ToIntFunction<String> runsPerTenant(int chosen, int workers) {
        if (chosen > 0) {
            return tenant -> chosen;
        }
        return tenant -> tenant.equals(Tenants.DEFAULT) ? Integer.MAX_VALUE : Math.max(1, workers / 2);
    }
}
