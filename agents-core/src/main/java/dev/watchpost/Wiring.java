package dev.watchpost;

import dev.watchpost.dispatch.AgentNotices;
import dev.watchpost.dispatch.Erasure;
import dev.watchpost.dispatch.FailureAlarm;
import dev.watchpost.alert.internal.NotifierRouter;
import dev.watchpost.agent.internal.OutputSpec;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.internal.Courier;
import dev.watchpost.alert.internal.Delivery;
import dev.watchpost.alert.internal.Escalations;
import dev.watchpost.alert.internal.Outbox;
import dev.watchpost.alert.internal.Presses;
import dev.watchpost.alert.internal.ReviewFeed;
import dev.watchpost.alert.internal.Reviews;
import dev.watchpost.alert.internal.Rewriter;
import dev.watchpost.conversation.internal.BehaviourStore;
import dev.watchpost.conversation.internal.ConversationExecutor;
import dev.watchpost.conversation.internal.Turns;
import dev.watchpost.crew.internal.Assessor;
import dev.watchpost.crew.internal.WeeklyDigest;
import dev.watchpost.dispatch.Cooldowns;
import dev.watchpost.dispatch.DeadMan;
import dev.watchpost.dispatch.Dispatcher;
import dev.watchpost.dispatch.Housekeeping;
import dev.watchpost.dispatch.RequestLog;
import dev.watchpost.dispatch.Schedules;
import dev.watchpost.internal.Tenants;
import dev.watchpost.ledger.TagLedger;
import dev.watchpost.memory.MemoryStore;
import dev.watchpost.run.internal.Accounting;
import dev.watchpost.run.internal.AgentExecutor;
import dev.watchpost.run.internal.Alerting;
import dev.watchpost.run.internal.ApprovalDesk;
import dev.watchpost.run.internal.ApprovalMessages;
import dev.watchpost.run.internal.Callbacks;
import dev.watchpost.run.internal.Equipment;
import dev.watchpost.run.internal.Listeners;
import dev.watchpost.run.internal.Models;
import dev.watchpost.run.internal.Publisher;
import dev.watchpost.run.internal.RunQueue;
import dev.watchpost.run.internal.Runner;
import dev.watchpost.run.internal.ToolRegistry;
import dev.watchpost.run.internal.Watchdog;
import dev.watchpost.skill.SkillStore;
import dev.watchpost.skill.internal.Seeding;
import dev.watchpost.spend.Budget;
import dev.watchpost.spend.internal.Books;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.Workers;
import dev.watchpost.time.internal.Timekeeper;
import dev.watchpost.tool.Tool;
import dev.watchpost.workflow.internal.Conductor;
import dev.watchpost.workflow.internal.WorkflowTarget;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** Builds a runtime's parts and connects them. It touches no store and starts no thread. */
final class Wiring {
    final Storage storage;
    final InstantSource clock;
    final Timekeeper time;
    final TagLedger ledger;
    final MemoryStore memory;
    final SkillStore skills;
    final Seeding seeding;
    final Workers.Options workerOptions;
    final RuntimeBuilder harmless;

    final Outbox outbox;
    final Reviews reviews;
    final Presses presses;

    final Catalog catalog;
    final RunQueue queue;
    final Accounting accounting;
    final Equipment equipment;
    final Runnability runnability;
    final Assessor assessor;
    final ApprovalDesk approvals;
    final BehaviourStore behaviours;
    final Turns turns;
    final Watchdog watchdog = new Watchdog();

    final RequestLog requests;
    final Erasure erasure;
    final Deployment deployment;
    final Dispatcher dispatcher;

    private final RunEndStages endStages;
private final Map<Task.Kind, Consumer<Task>> handlers = new EnumMap<>(Task.Kind.class);

    Wiring(RuntimeBuilder settings, Storage storage, Notifier notifier) {
        this.storage = storage;
        clock = settings.clock;
        time = new Timekeeper(clock);
        ledger = settings.ledger == null ? storage.service(TagLedger.class) : settings.ledger;
        memory = settings.memory == null ? storage.service(MemoryStore.class) : settings.memory;
        skills = settings.skillStore == null ? storage.service(SkillStore.class) : settings.skillStore;
        seeding = new Seeding(skills, time, List.copyOf(settings.skills));
        workerOptions =
                new Workers.Options(settings.workers, settings.pollInterval, settings.lease, settings.drainTime);
        harmless = ScratchRuntime.harmless(settings);
        Listeners listeners = new Listeners(storage, settings.listeners, settings.mask);
        Callbacks callbacks = new Callbacks(storage, Map.copyOf(settings.callbacks));

        outbox = new Outbox(time, settings.operatorChannel, listeners::alertSettled);
        reviews = new Reviews(time, outbox, settings.subjects != null);
        presses = new Presses(storage);
        Alerting alerting = connectDelivery(settings, notifier, callbacks);

        catalog = new Catalog(
                time, Map.of(AgentTarget.KIND, AgentTarget::read, WorkflowTarget.KIND, WorkflowTarget::read));
        queue = new RunQueue(time, catalog, runsPerTenant(settings.runsPerTenant, settings.workers), this::endStages);
        accounting = accounting(settings);
        equipment = equipment(settings, alerting);
        runnability = new Runnability(equipment, callbacks, agentsInJava(settings));
        assessor = new Assessor(time, settings.billingZone, catalog);
        approvals = new ApprovalDesk(
                storage,
                time,
                queue,
                new Publisher(time, outbox, notifier::split),
                new ApprovalMessages(time, outbox, catalog, Optional.ofNullable(settings.operatorChannel)));
        behaviours = new BehaviourStore(storage, catalog, settings.conversations);
        behaviours.requireAgents(settings.agents);
        turns = new Turns(storage, time, catalog, queue, behaviours);
        Conductor conductor = new Conductor(time, catalog, queue, approvals, outbox, settings.workflowsEnabled);

        requests = new RequestLog(storage, time);
        erasure = new Erasure(storage, queue, ledger, memory);
Housekeeping housekeeping = new Housekeeping(storage, time, settings.retention);
        WeeklyDigest digest = new WeeklyDigest(storage, assessor, outbox, notifier::split, settings.crewDigest);
        deployment = new Deployment(
                storage, catalog, housekeeping, digest, settings.tenants, runnability.documents(settings));
        handlers.put(Task.Kind.CREW_DIGEST, digest::handle);
        handlers.put(Task.Kind.RETENTION, housekeeping::handle);

        AgentNotices notices = new AgentNotices(catalog, outbox);
endStages = new RunEndStages(new Cooldowns(catalog), new FailureAlarm(notices), listeners, approvals, conductor);
dispatcher = connectTriggers(settings.eventTriggers, settings.schedules, conductor, notices);
        connectRuns(listeners, conductor);
    }

    void handle(Task task) {
        requireNonNull(handlers.get(task.kind())).accept(task);
    }

    private RunEndStages endStages() {
        return endStages;
    }

    private Alerting connectDelivery(RuntimeBuilder settings, Notifier notifier, Callbacks callbacks) {
        Notifier router = new NotifierRouter(notifier, Map.of(OutputSpec.CALLBACK, callbacks));
        Courier courier = new Courier(storage, time, new Delivery(storage, time, outbox, ledger, router, settings.subjects));
        outbox.observe(reviews);
        presses.route(Notification.Kind.ALERT, reviews);
        handlers.put(Task.Kind.DELIVER, courier::handle);
        handlers.put(Task.Kind.REWRITE, new Rewriter(storage, time, router)::handle);
        handlers.put(Task.Kind.TELL_HOST, new ReviewFeed(storage, time, settings.subjects)::handle);
        handlers.put(Task.Kind.ESCALATE, new Escalations(storage, time, outbox)::handle);
        return new Alerting(storage, outbox, courier, ledger, notifier, settings.subjects, settings.calendar);
    }

    private Dispatcher connectTriggers(boolean eventsOn, boolean schedulesOn, Conductor conductor, AgentNotices notices) {
DeadMan deadMan = new DeadMan(storage, time, notices);
        Schedules schedules = new Schedules(
                storage, time, catalog, queue, deadMan, target -> schedulesOn && conductor.allows(target));
        Dispatcher events = new Dispatcher(
                storage, time, deployment::roster, queue, deadMan, target -> eventsOn && conductor.allows(target));
        catalog.observe(schedules);
        catalog.observe(deadMan);
        
        handlers.put(Task.Kind.DISPATCH, events::handle);
        handlers.put(Task.Kind.SCHEDULE, schedules::handle);
        handlers.put(Task.Kind.TRIGGER_OVERDUE, deadMan::handle);
        return events;
    }

    private void connectRuns(Listeners listeners, Conductor conductor) {
        AgentExecutor agents = new AgentExecutor(equipment, watchdog, approvals, runnability.agentsInJava());
        ConversationExecutor conversations = new ConversationExecutor(storage, catalog, behaviours, agents);
        Runner.Executor executor = session -> session.target() instanceof WorkflowTarget
                ? conductor.execute(session)
                : conversations.handles(session.run()) ? conversations.execute(session) : agents.execute(session);
        catalog.observe(queue::targetChanged);
        
        approvals.observe(listeners::approvalChanged);
        approvals.observe(conductor);
        approvals.observe(assessor::approvalChanged);
        presses.route(Notification.Kind.APPROVAL, approvals::pressed);
        handlers.put(Task.Kind.RUN, new Runner(storage, time, queue, listeners, executor)::handle);
        handlers.put(Task.Kind.APPROVAL, approvals::handle);
    }

    private Equipment equipment(RuntimeBuilder settings, Alerting alerting) {
        List<Tool> tools = new ArrayList<>(settings.data == null ? List.of() : settings.data.tools());
        tools.addAll(settings.tools);
        Models models = new Models(settings.model, Map.copyOf(settings.namedModels)).behind(settings.mask);
        return new Equipment(
                time, models, accounting, new ToolRegistry(tools), settings.data, memory, skills, alerting);
    }

    private Accounting accounting(RuntimeBuilder settings) {
        Accounting built = new Accounting(
                Map.copyOf(settings.prices),
                requireNonNullElse(settings.budgets, tenant -> Budget.none()),
                settings.billingZone,
                catalog,
                new Books(outbox));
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
