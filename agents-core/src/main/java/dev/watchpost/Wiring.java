package dev.watchpost;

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
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.Problem;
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
import dev.watchpost.workflow.WorkflowDefinition;
import dev.watchpost.workflow.internal.Conductor;
import dev.watchpost.workflow.internal.WorkflowNeeds;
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
    final Catalog catalog;
    final RunQueue queue;
    final Outbox outbox;
    final Reviews reviews;
    final Presses presses;
    final Accounting accounting;
    final Assessor assessor;
    final ApprovalDesk approvals;
    final WorkflowNeeds workflowNeeds;
    final Dispatcher dispatcher;
    final RequestLog requests;
    final Housekeeping housekeeping;
    final BehaviourStore behaviours;
    final Turns turns;
    final Deployment deployment;
    final Watchdog watchdog = new Watchdog();
    final Workers.Options workerOptions;

    private final Callbacks callbacks;
    final Equipment equipment;
    final Map<String, Agent> agentsInJava = new HashMap<>();
    final RuntimeBuilder harmless;
    private final Map<Task.Kind, Consumer<Task>> handlers = new EnumMap<>(Task.Kind.class);

    Wiring(RuntimeBuilder settings, Storage storage, Notifier notifier) {
        this.storage = storage;
        harmless = ScratchRuntime.harmless(settings);
        clock = settings.clock;
        time = new Timekeeper(clock);
        ledger = settings.ledger == null ? storage.service(TagLedger.class) : settings.ledger;
        memory = settings.memory == null ? storage.service(MemoryStore.class) : settings.memory;
        skills = settings.skillStore == null ? storage.service(SkillStore.class) : settings.skillStore;
        seeding = new Seeding(skills, time, List.copyOf(settings.skills));
        workerOptions =
                new Workers.Options(settings.workers, settings.pollInterval, settings.lease, settings.drainTime);
        Listeners listeners = new Listeners(storage, settings.listeners, settings.mask);

        callbacks = new Callbacks(notifier, storage, Map.copyOf(settings.callbacks));
        outbox = new Outbox(time, settings.operatorChannel, listeners::alertSettled);
        reviews = new Reviews(time, outbox, settings.subjects != null);
        outbox.observe(reviews);
        presses = new Presses(storage);
        presses.route(Notification.Kind.ALERT, reviews);
        Courier courier =
                new Courier(storage, time, new Delivery(storage, time, outbox, ledger, callbacks, settings.subjects));

        catalog = new Catalog(
                time, Map.of(AgentTarget.KIND, AgentTarget::read, WorkflowTarget.KIND, WorkflowTarget::read));
        queue = new RunQueue(time, catalog, runsPerTenant(settings.runsPerTenant, settings.workers));
        accounting = accounting(settings);
        assessor = new Assessor(time, settings.billingZone, catalog);
        WeeklyDigest digest = new WeeklyDigest(storage, assessor, outbox, notifier::split, settings.crewDigest);
        equipment = new Equipment(
                time,
                new Models(settings.model, Map.copyOf(settings.namedModels)).behind(settings.mask),
                accounting,
                new ToolRegistry(tools(settings)),
                settings.data,
                memory,
                skills,
                new Alerting(storage, outbox, courier, ledger, notifier, settings.subjects, settings.calendar));
        settings.agents.forEach((slug, agent) -> {
            if (!(agent instanceof AgentDefinition)) {
                agentsInJava.put(slug, agent);
            }
        });
        approvals = new ApprovalDesk(
                storage,
                time,
                queue,
                new Publisher(time, outbox, notifier::split),
                new ApprovalMessages(time, outbox, catalog, Optional.ofNullable(settings.operatorChannel)));
        presses.route(Notification.Kind.APPROVAL, approvals::pressed);
        workflowNeeds = new WorkflowNeeds(callbacks, equipment);
        Conductor conductor = new Conductor(time, catalog, queue, approvals, outbox, settings.workflowsEnabled);
        AgentExecutor agents = new AgentExecutor(equipment, watchdog, approvals, agentsInJava);
        behaviours = new BehaviourStore(storage, catalog, settings.conversations);
        behaviours.requireAgents(settings.agents);
        turns = new Turns(storage, time, catalog, queue, behaviours);
        ConversationExecutor conversations = new ConversationExecutor(storage, catalog, behaviours, agents);
        Runner runner = new Runner(
                storage,
                time,
                queue,
                listeners,
                session -> session.target() instanceof WorkflowTarget
                        ? conductor.execute(session)
                        : conversations.execute(session));

        boolean eventsOn = settings.eventTriggers;
        boolean schedulesOn = settings.schedules;
        DeadMan deadMan = new DeadMan(storage, time, catalog, outbox);
        Schedules schedules = new Schedules(
                storage, time, catalog, queue, deadMan, target -> schedulesOn && conductor.allows(target));
        requests = new RequestLog(storage, time);
        housekeeping = new Housekeeping(storage, time, queue, ledger, memory, settings.retention);
        deployment = new Deployment(storage, catalog, housekeeping, digest, settings.tenants, documents(settings));
        dispatcher = new Dispatcher(
                storage, time, deployment::roster, queue, deadMan, target -> eventsOn && conductor.allows(target));

        catalog.observe(schedules);
        catalog.observe(deadMan);
        catalog.observe(queue::targetChanged);
        queue.observe(new Cooldowns(catalog));
        queue.observe(deadMan);
        queue.observe(listeners::runEnded);
        queue.observe(approvals);
        queue.observe(conductor);
        approvals.observe(listeners::approvalChanged);
        approvals.observe(conductor);
        approvals.observe(assessor::approvalChanged);

        handlers.put(Task.Kind.RUN, runner::handle);
        handlers.put(Task.Kind.DELIVER, courier::handle);
        handlers.put(Task.Kind.REWRITE, new Rewriter(storage, time, callbacks)::handle);
        handlers.put(Task.Kind.TELL_HOST, new ReviewFeed(storage, time, settings.subjects)::handle);
        handlers.put(Task.Kind.ESCALATE, new Escalations(storage, time, outbox)::handle);
        handlers.put(Task.Kind.DISPATCH, dispatcher::handle);
        handlers.put(Task.Kind.SCHEDULE, schedules::handle);
        handlers.put(Task.Kind.CREW_DIGEST, digest::handle);
        handlers.put(Task.Kind.SILENCE, deadMan::handle);
        handlers.put(Task.Kind.APPROVAL, approvals::handle);
        handlers.put(Task.Kind.RETENTION, housekeeping::handle);
    }

    void handle(Task task) {
        requireNonNull(handlers.get(task.kind())).accept(task);
    }

    List<Tool> registeredTools() {
        return equipment.tools().all();
    }

    /** Refuses a definition that this runtime could not run. */
    void check(AgentDefinition agent) {
        equipment.check(agent, agentsInJava.containsKey(agent.slug()));
        agent.destination().flatMap(callbacks::problemWith).ifPresent(problem -> {
            throw new InvalidInputException(agent.slug(), problem);
        });
    }

    private List<Deployment.Document> documents(RuntimeBuilder settings) {
        List<Deployment.Document> documents = new ArrayList<>();
        List<Problem> problems = new ArrayList<>();
        for (Agent agent : settings.agents.values()) {
            AgentDefinition definition = agent.definition();
            try {
                check(definition);
            } catch (InvalidInputException e) {
                problems.addAll(e.problems());
            }
            documents.add(new Deployment.Document(AgentTarget.KIND, definition.slug(), definition.toJson()));
        }
        for (WorkflowDefinition workflow : settings.workflows.values()) {
            problems.addAll(workflowNeeds.problems(
                    workflow,
                    settings.agents.values().stream().map(Agent::definition).toList()));
            documents.add(new Deployment.Document(WorkflowTarget.KIND, workflow.slug(), workflow.toJson()));
        }
        if (!problems.isEmpty()) {
            throw new InvalidInputException(problems);
        }
        return documents;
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

    private static List<Tool> tools(RuntimeBuilder settings) {
        List<Tool> tools = new ArrayList<>(settings.data == null ? List.of() : settings.data.tools());
        tools.addAll(settings.tools);
        return tools;
    }

    private static ToIntFunction<String> runsPerTenant(int chosen, int workers) {
        if (chosen > 0) {
            return tenant -> chosen;
        }
        return tenant -> tenant.equals(Tenants.DEFAULT) ? Integer.MAX_VALUE : Math.max(1, workers / 2);
    }
}
