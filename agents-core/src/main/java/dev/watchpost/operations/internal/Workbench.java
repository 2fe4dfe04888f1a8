package dev.watchpost.operations.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.agent.internal.AgentTags;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.run.internal.agent.AgentServices;
import dev.watchpost.store.Store;
import dev.watchpost.time.internal.CallFailed;
import dev.watchpost.time.internal.Deadlines;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import dev.watchpost.watch.internal.NamedSources;
import dev.watchpost.workflow.WorkflowDefinition;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Tries definitions before they are saved, on a runtime's own data, ledger and checks. It stores and posts nothing. */
public record Workbench(
        String tenant,
        AgentServices services,
        Consumer<AgentDefinition> checkAgent,
        Consumer<WorkflowDefinition> checkWorkflow) {

    /**
     * The views that watch queries may read, as {@code get_schema} tells a model of them: each has a {@code name} and
     * {@code columns}, and {@code data} if it is in a named source. A source with no such tool lists none.
     */
    public List<JsonNode> views() {
        WatchSource data = services.data();
        return data == null
                ? List.of()
                : inTime(() -> new SchemaReader(tenant, services.time().instant()).views(data));
    }

    /** Runs each of an agent's watch queries on the host's data, for at most 30 seconds each. */
    public List<QueryPreview> preview(AgentDefinition agent) {
        return agent.watch().stream().map(query -> preview(agent, query)).toList();
    }

    /** Throws what saving the agent would. */
    public void check(AgentDefinition agent) {
        checkAgent.accept(agent);
    }

    /** Throws what saving the workflow would. */
    public void check(WorkflowDefinition workflow) {
        checkWorkflow.accept(workflow);
    }

    /** A new, empty store for a backtest or an eval. It needs the SQLite driver. */
    public Store scratchStore() {
        return services.alerting().storage().scratch();
    }

    private QueryPreview preview(AgentDefinition agent, WatchQuery query) {
        String tag = new AgentTags(agent).stored(query.tag());
        WatchRequest scan = WatchRequest.of(query.sql(), tenant, services.time().instant());
        try {
            WatchSource source = NamedSources.choose(services.requireData(), query.data());
            return inTime(() -> QueryPreview.run(
                    source, query, scan, subjects -> services.alerting().tagged(tenant, tag, subjects)));
        } catch (StoreUnavailableException e) {
            throw e;
        } catch (WatchpostException e) {
            return QueryPreview.failed(query, String.valueOf(e.getMessage()));
        }
    }

    private <T> T inTime(Supplier<T> work) {
        try {
            return services.time().deadlines().within("the workbench's query", tenant, Deadlines.HOST_CALL, work);
        } catch (CallFailed e) {
            throw new WatchpostException(e.reason(), e);
        }
    }
}
