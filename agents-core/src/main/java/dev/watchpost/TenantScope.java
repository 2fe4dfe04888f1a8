package dev.watchpost;

import dev.watchpost.agent.Agents;
import dev.watchpost.agent.internal.StoredAgents;
import dev.watchpost.agent.internal.Target;
import dev.watchpost.alert.Alerts;
import dev.watchpost.alert.internal.StoredAlerts;
import dev.watchpost.backtest.Backtests;
import dev.watchpost.backtest.eval.Evals;
import dev.watchpost.backtest.eval.internal.LiveEvals;
import dev.watchpost.backtest.internal.StoredBacktests;
import dev.watchpost.conversation.Behaviours;
import dev.watchpost.conversation.Reply;
import dev.watchpost.conversation.Turn;
import dev.watchpost.crew.Crew;
import dev.watchpost.crew.internal.StoredCrew;
import dev.watchpost.dispatch.event.EventRow;
import dev.watchpost.dispatch.event.EventTable;
import dev.watchpost.dispatch.explain.Explainer;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.feedback.Feedback;
import dev.watchpost.feedback.internal.StoredFeedback;
import dev.watchpost.internal.ShadowNames;
import dev.watchpost.internal.Tenants;
import dev.watchpost.ledger.Subjects;
import dev.watchpost.memory.AgentMemory;
import dev.watchpost.operations.ErasureReceipt;
import dev.watchpost.operations.Operations;
import dev.watchpost.operations.internal.ConsoleSupport;
import dev.watchpost.operations.internal.HostProbe;
import dev.watchpost.operations.internal.StoredOperations;
import dev.watchpost.operations.internal.Workbench;
import dev.watchpost.run.Approvals;
import dev.watchpost.run.Artifacts;
import dev.watchpost.run.RunRequest;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.Runs;
import dev.watchpost.run.internal.StoredRuns;
import dev.watchpost.run.internal.approval.StoredApprovals;
import dev.watchpost.run.internal.approval.StoredArtifacts;
import dev.watchpost.run.internal.metering.StoredSpend;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.skill.Skills;
import dev.watchpost.skill.internal.StoredSkills;
import dev.watchpost.spend.Spend;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import dev.watchpost.store.internal.Audit;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailTable;
import dev.watchpost.trigger.Event;
import dev.watchpost.webhook.WebhookReceiver;
import dev.watchpost.webhook.WebhookReply;
import dev.watchpost.webhook.WebhookRequest;
import dev.watchpost.webhook.WebhookSource;
import dev.watchpost.workflow.Workflows;
import dev.watchpost.workflow.internal.StoredWorkflows;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Everything that a host does for one tenant. An {@link AgentRuntime} is itself the scope of the default tenant, so a
 * host with one tenant never names it. Thread-safe.
 *
 * <p>Every method throws {@link IllegalStateException} before the runtime has started, and {@link
 * dev.watchpost.error.StoreUnavailableException} while the store is down and once the runtime is closing.
 */
public sealed class TenantScope implements WebhookReceiver permits AgentRuntime {
    private final Node node;
    private final String tenant;
    private final String author;

    TenantScope(Node node, String tenant) {
        this(node, tenant, Audit.HOST);
    }

    private TenantScope(Node node, String tenant, String author) {
        this.author = author;
        this.node = node;
        this.tenant = Tenants.checked(tenant);
    }

    /** The tenant's id. */
    public String tenant() {
        return tenant;
    }

    /**
     * The same tenant, with changes recorded in {@linkplain Operations#audit the audit} under this name rather than as
     * {@code host}. A method that takes an author of its own records that one.
     */
    public TenantScope actingAs(String author) {
        if (author.isBlank()) {
            throw new InvalidInputException("author", "must not be blank");
        }
        return new TenantScope(node, tenant, author);
    }

    /**
     * Stores an event and queues the runs that it starts. Returns once that is committed.
     *
     * <p><b>Inside a transaction of your own,</b> that is too early: an agent may query before you commit, find nothing,
     * and stay silent. Give the builder {@code JdbcStore.joining(...)}, as the Spring Boot starter does. This then writes
     * the event in your transaction, and a node dispatches it at its first poll after your commit.
     *
     * @throws InvalidInputException if the payload is more than 1,048,576 characters of JSON, or nests more than 64 levels deep
     */
    public Receipt publish(Event event) {
        return publishAll(List.of(event)).get(0);
    }

    /**
     * Publishes events in their order and in one commit: all of them, or none. Those that join a transaction are
     * dispatched in any order.
     */
    public List<Receipt> publishAll(List<Event> events) {
        return new TenantIntake(node, tenant).publish(events);
    }

    @Override
    public WebhookReply receive(String endpoint, WebhookSource source, WebhookRequest request) {
        return new TenantIntake(node, tenant).receive(endpoint, source, request);
    }

    /**
     * Queues a scan by an agent or workflow, and gives the run's id.
     *
     * @throws NotFoundException if the tenant has none with this slug
     */
    public String run(String agent) {
        return run(RunRequest.of(agent));
    }

    /**
     * Queues a manual run, and gives its id. It waits for earlier runs of the same agent and subject.
     *
     * @throws NotFoundException if the tenant has no such agent or workflow
     */
    public String run(RunRequest request) {
        Wiring parts = parts();
        return parts.storage.write(tx -> {
            Target target = parts.catalog
                    .roster(tx, tenant)
                    .target(request.agent())
                    .orElseThrow(() -> new NotFoundException("agent", request.agent()));
            RunRow run = RunRow.of(
                    tenant, target, RunSource.MANUAL, request.subject().orElse(null), parts.time.instant());
            run.series = request.subject().orElse(RunRow.SCAN_SERIES);
            run.input = request.input();
            run.asOf = request.asOf().orElse(null);
            parts.queue.enqueue(tx, run);
            audit().record(tx, "started run", run.id, run.agent);
            return run.id;
        });
    }

    /**
     * Answers a contact's message, and blocks until there is a reply. A contact's turns go one at a time, in the order
     * that they were stored. When the model fails or a limit runs out, the reply is a fixed text.
     *
     * @throws NotFoundException if the host declared no conversation for the agent
     * @throws InvalidInputException if it did not declare the contact's channel
     */
    public Reply converse(Turn turn) {
        return parts().turns.converse(tenant, turn);
    }

    /** The routing and content of the agents that hold conversations. */
    public Behaviours behaviours() {
        return parts().behaviours.of(audit());
    }

    /**
     * What happened to a subject and why, oldest first: its newest 200 events, runs and alerts. Requests that an
     * endpoint refused lately are among the entries, since any of them may have been about it.
     */
    public List<TrailEntry> explain(Object subject) {
        Wiring parts = parts();
        return parts.storage.read(tx -> new Explainer(tx, parts.catalog, tenant).subject(Subjects.of(subject)));
    }

    /** What came of an event and why, oldest first. For an id that was never stored: the requests that made no event. */
    public List<TrailEntry> explainEvent(String eventId) {
        Wiring parts = parts();
        return parts.storage.read(tx -> new Explainer(tx, parts.catalog, tenant).event(eventId));
    }

    /** The newest 200 decisions about an agent or workflow, oldest first: why each slot and event did or did not wake it. */
    public List<TrailEntry> explainAgent(String agent) {
        return List.copyOf(parts().storage.read(tx -> tx.table(TrailTable.class).ofAgent(tenant, agent, 200)));
    }

    /** The decisions that a run made about subjects and alerts, such as why it did not raise one. */
    public List<TrailEntry> explainRun(String runId) {
        return List.copyOf(parts().storage.read(tx -> tx.table(TrailTable.class).ofRun(tenant, runId)));
    }

    /** The stored events, newest first. They can be filtered by subject. */
    public Page<Event> events(Query query) {
        return parts().storage
                .read(tx -> tx.table(EventTable.class).list(tenant, query))
                .map(EventRow::toEvent);
    }

    /** The tenant's agents. */
    public Agents agents() {
        Wiring parts = parts();
        return new StoredAgents(
                tenant, audit(), parts.storage, parts.catalog, parts.runnability::check, parts.runnability.code());
    }

    /** The tenant's workflows. */
    public Workflows workflows() {
        return storedWorkflows();
    }

    private StoredWorkflows storedWorkflows() {
        Wiring parts = parts();
        return new StoredWorkflows(tenant, audit(), parts.storage, parts.catalog, parts.runnability.workflowNeeds());
    }

    /** The tenant's review queue. */
    public Approvals approvals() {
        Wiring parts = parts();
        return new StoredApprovals(tenant, audit(), parts.storage, parts.time, parts.approvals);
    }

    /** What the tenant's runs have made. */
    public Artifacts artifacts() {
        return new StoredArtifacts(tenant, parts().storage);
    }

    /** The tenant's runs. */
    public Runs runs() {
        Wiring parts = parts();
        return new StoredRuns(tenant, audit(), parts.storage, parts.time, parts.queue, parts.retries);
    }

    /** The tenant's outbox, reviews and silences. */
    public Alerts alerts() {
        Wiring parts = parts();
        return new StoredAlerts(
                tenant,
                audit(),
                parts.storage,
                parts.time,
                parts.outbox,
                parts.reviews,
                parts.services.alerting().rearming(),
                tx -> parts.retries.silenceLifted(tx, tenant),
                slug -> parts.storage.read(
                        tx -> parts.catalog.roster(tx, tenant).target(slug).isPresent()));
    }

    /** What the tenant's model calls have cost. */
    public Spend spend() {
        Wiring parts = parts();
        return new StoredSpend(tenant, parts.storage, parts.time, parts.accounting);
    }

    /** How well the tenant's agents and workflows do without people. */
    public Crew crew() {
        Wiring parts = parts();
        return new StoredCrew(tenant, audit(), parts.storage, parts.crewHealth);
    }

    /** The tenant's own skills, and the system's. */
    public Skills skills() {
        Wiring parts = parts();
        return new StoredSkills(audit(), parts.skillsHome);
    }

    /** What operators look at beyond the lists: counts by day, what has gone silent, and who changed what. */
    public Operations operations() {
        Wiring parts = parts();
        ConsoleSupport console = new ConsoleSupport(
                tenant,
                parts.storage,
                parts.time,
                new HostProbe(parts.scratchSettings.data, parts.scratchSettings.subjects, parts.time),
                new Workbench(
                        tenant,
                        parts.services,
                        parts.runnability::check,
                        workflow -> storedWorkflows().check(workflow)));
        return new StoredOperations(
                tenant, parts.storage, parts.time, parts.services.tools().all(), console);
    }

    /** The time on the runtime's clock. */
    public Instant now() {
        return parts().time.instant();
    }

    /** An agent's live memory, under the same caps as the agent's own writes. */
    public AgentMemory memory(String agent) {
        return memory(agent, false);
    }

    /** What an agent has remembered while in shadow. It does not take this along when it goes live. */
    public AgentMemory shadowMemory(String agent) {
        return memory(agent, true);
    }

    /** Tries agents on a past period, and keeps the reports. */
    public Backtests backtests() {
        return new StoredBacktests(new LiveTenant(parts(), tenant), audit());
    }

    /** Freezes runs as a data set, and scores changed agents on one. */
    public Evals evals() {
        return new LiveEvals(new LiveTenant(parts(), tenant));
    }

    /** What people say of the tenant's alerts, the agents' precision, and trying a change on that before it is saved. */
    public Feedback feedback() {
        Wiring parts = parts();
        return new StoredFeedback(
                new LiveTenant(parts, tenant),
                audit(),
                parts.ratings,
                parts.crewHealth.zone(),
                parts.runnability::check);
    }

    /** The tags on a subject, those of agents in shadow left out. */
    public Set<String> tags(Object subject) {
        String key = Subjects.of(subject);
        return parts().ledger.tags(tenant, List.of(key)).getOrDefault(key, Set.of()).stream()
                .filter(tag -> !ShadowNames.isShadow(tag))
                .collect(Collectors.toUnmodifiableSet());
    }

    /** Drops a subject's tags, as when its ticket is deleted. Agents may then alert on it again. */
    public void forgetTags(Object subject) {
        String key = Subjects.of(subject);
        parts().ledgerHome
                .change(
                        ledger -> {
                            ledger.forgetSubject(tenant, key);
                            return key;
                        },
                        (tx, forgotten) -> audit().recordAbout(tx, Audit.FORGOT_TAGS, forgotten));
    }

    /**
     * Removes what is stored about a subject: its events, trail, runs, alerts, ratings and tags, and the transcripts,
     * digests, approvals and artifacts of scans that alerted on it, declined it, left it waiting or asked for approval
     * with it in hand. A run has it in hand if it is among the watch rows, or is the call's {@code subject} or {@code
     * conversationId} argument. Such a scan is cancelled if it has not ended. To find what a model copied into its
     * memory or read in another query, use {@link #erase(Object, Collection)}. Posted messages stay posted.
     */
    public void erase(Object subject) {
        erase(subject, List.of());
    }

    /** Does {@link #erase(Object)} and {@link #eraseTexts} as one erasure. */
    public ErasureReceipt erase(Object subject, Collection<String> texts) {
        return Erased.of(parts().erasure.erase(audit(), Subjects.of(subject), texts));
    }

    /**
     * Replaces texts, such as a customer's e-mail address, with {@code [erased]} in every stored event, transcript,
     * output, message, report, rating and memory entry, in any letter case or escaping, and inside longer words too. A
     * run that had stored one resumes without it. It reads all of these, so it may take a while. If it throws, call it
     * again.
     *
     * @throws InvalidInputException if there are more than 100, or one is not 4 to 500 characters long
     */
    public ErasureReceipt eraseTexts(Collection<String> texts) {
        return Erased.of(parts().erasure.erase(audit(), null, texts));
    }

    /**
     * Removes all that is stored for the tenant, its audit record too. On a scope from {@link #actingAs}, an entry with the
     * tenant's id stays in {@link AgentRuntime#erasedTenants}. Using this scope again starts the tenant afresh.
     */
    public void eraseTenant() {
        node.erase(tenant, author);
    }

    private AgentMemory memory(String agent, boolean shadow) {
        Wiring parts = parts();
        return AgentMemory.of(
                new AuditedMemory(parts.memoryHome, audit(), agent), tenant, ShadowNames.of(agent, shadow), parts.time);
    }

    private Audit audit() {
        return new Audit(tenant, author, parts().time);
    }

    private Wiring parts() {
        return node.serving(tenant);
    }
}
