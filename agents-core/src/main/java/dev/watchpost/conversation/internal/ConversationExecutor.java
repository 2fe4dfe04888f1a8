package dev.watchpost.conversation.internal;

import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.internal.agent.AgentExecutor;
import dev.watchpost.run.internal.queue.Ending;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.session.RunSession;
import dev.watchpost.run.internal.session.Runner;
import dev.watchpost.store.internal.Storage;

/** Executes turns and comments. */
public record ConversationExecutor(Storage storage, Catalog catalog, BehaviourStore behaviours, AgentExecutor agents)
        implements Runner.Executor {
    /** Whether the run is a turn, or an event for an agent that moderates comments. */
    public boolean handles(RunRow run) {
        return TurnCodec.isTurn(run)
                || (run.source == RunSource.EVENT
                        && behaviours
                                .findHost(run.agent)
                                .filter(host -> host.routing().lanes().contains(CommentRun.LANE))
                                .isPresent());
    }

    @Override
    public Ending execute(RunSession session) {
        return behaviours
                .findHost(session.run().agent)
                .map(host -> TurnCodec.isTurn(session.run())
                        ? new TurnRun(this, session, host).execute()
                        : new CommentRun(this, session, host).execute())
                .orElseGet(() ->
                        Ending.failed(RunReason.MISCONFIGURED, "this node declares no conversation for the agent"));
    }
}
