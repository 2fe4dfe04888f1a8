package dev.watchpost;

import static java.util.Objects.requireNonNull;

import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.agent.internal.DefinitionTable;
import dev.watchpost.alert.SendResult;
import dev.watchpost.alert.SubjectLookup;
import dev.watchpost.backtest.internal.Redefined;
import dev.watchpost.backtest.internal.Scratch;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.memory.AgentMemory;
import dev.watchpost.memory.MemoryResult;
import dev.watchpost.run.RunRequest;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.trigger.Event;
import dev.watchpost.trigger.TriggerRequest;
import dev.watchpost.trigger.TriggerResult;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The runtime of a backtest or an eval. It has only the settings that {@link #withoutSideEffects} lists, so a new one stays out. */
record ScratchRuntime(Node node, Wiring parts, TenantScope scope) implements Scratch {
    private static final Duration DRAIN_STEP = Duration.ofSeconds(30);

    /** A copy of the settings that shape what an agent does, without any through which it could change something. */
    static RuntimeBuilder withoutSideEffects(RuntimeBuilder host) {
        RuntimeBuilder copy = new RuntimeBuilder();
        copy.model = host.model;
        copy.namedModels.putAll(host.namedModels);
        copy.prices.putAll(host.prices);
        copy.billingZone = host.billingZone;
        copy.data = host.data;
        copy.tools.addAll(host.tools);
        copy.subjects = findOnly(host.subjects);
        copy.calendar = host.calendar;
        copy.mask = host.mask;
        // Agents may name a callback; only the name is kept.
        host.callbacks.keySet().forEach(name -> copy.callbacks.put(name, artifact -> {}));
        copy.retention = host.retention;
        copy.maxTextLength = host.maxTextLength;
        copy.passingFaults = host.passingFaults;
        copy.logsMessages = host.logsMessages;
        // A backtest plays the events that were stored, and must not take a queue's messages.
        host.allTriggerKinds().keySet().forEach(name -> copy.trigger(name, ScratchRuntime::neverFires));
        return copy;
    }

    static ScratchRuntime start(Wiring live, String tenant, Setup setup) {
        RuntimeBuilder host = live.scratchSettings;
        RuntimeBuilder settings = withoutSideEffects(host)
                .store(setup.store())
                .clock(setup.clock())
                // Runs only read skills, and with no sets to seed from nothing else writes them.
                .skillStore(live.skills)
                .tenants(List.of(tenant))
                .listener(setup.listener())
                .agents(setup.agents().stream().map(ScratchRuntime::inShadow).toList());
        settings.model = host.model == null ? null : setup.models().apply(host.model);
        settings.namedModels.replaceAll((name, model) -> setup.models().apply(model));
        settings.tools.replaceAll(setup.tools());
        settings.data = setup.data() == null ? host.data : setup.data();
        settings.subjects = findOnly(setup.subjects());

        Storage storage = requireNonNull(settings.storage);
        Wiring parts = new Wiring(settings, storage, message -> new SendResult.Sent(message.id()));
        Node node = new Node(parts);
        storage.open(parts.time, parts.workerOptions.lease());
        try {
            if (!storage.read(tx -> tx.table(DefinitionTable.class).tenants()).isEmpty()) {
                throw new InvalidInputException(
                        "scratch", "must give a new, empty store on each call, as JdbcStore::temporary does");
            }
            node.start();
        } finally {
            storage.release();
        }
        return new ScratchRuntime(node, parts, new TenantScope(node, tenant));
    }

    @Override
    public void publish(Event event) {
        scope.publish(event);
    }

    @Override
    public void queue(RunRequest request) {
        scope.run(request);
    }

    @Override
    public void remember(String agent, Map<String, String> contentByPath) {
        AgentMemory memory = scope.shadowMemory(agent);
        contentByPath.forEach((path, content) -> {
            MemoryResult result = memory.create("seed " + path, path, content);
            if (!result.applied()) {
                throw new InvalidInputException("memory " + path, result.detail());
            }
        });
    }

    @Override
    public void drain() {
        while (!node.awaitIdle(DRAIN_STEP)) {
            if (!node.health().storeUp()) {
                throw new StoreUnavailableException("the scratch store cannot be reached", null);
            }
        }
    }

    @Override
    public void close() {
        node.close();
    }

    private static TriggerResult neverFires(TriggerRequest request) {
        return TriggerResult.nothing().withNext(request.now().plus(Duration.ofDays(365)));
    }

    private static Agent inShadow(Agent agent) {
        return Redefined.of(
                agent, agent.definition().toBuilder().status(AgentStatus.SHADOW).build());
    }

    private static @Nullable SubjectLookup findOnly(@Nullable SubjectLookup subjects) {
        return subjects == null ? null : (tenant, subject) -> subjects.find(tenant, subject);
    }
}
