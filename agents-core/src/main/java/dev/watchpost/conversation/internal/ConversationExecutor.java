package dev.watchpost.conversation.internal;

import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.internal.AgentExecutor;
import dev.watchpost.run.internal.Ending;
import dev.watchpost.run.internal.RunRow;
import dev.watchpost.run.internal.RunSession;
import dev.watchpost.run.internal.Runner;
import dev.watchpost.store.internal.Storage;
import java.util.Optional;

/** Executes turns and comments, and passes every other run on. */
public record ConversationExecutor(Storage storage, Catalog catalog, BehaviourStore behaviours, AgentExecutor agents)
        implements Runner.Executor {
    @Override
    public Ending execute(RunSession session) {
        RunRow run = session.run();
        Optional<Declaration> host = behaviours.findHost(run.agent);
        if (TurnCodec.isTurn(run)) {
            return host.map(found -> new TurnRun(this, session, found).execute())
                    .orElseGet(() ->
                            Ending.failed(RunReason.MISCONFIGURED, "this node declares no conversation for the agent"));
        }
        if (run.source == RunSource.EVENT
                && host.isPresent()
                && host.get().routing().lanes().contains(CommentRun.LANE)) {
            return new CommentRun(this, session, host.get()).execute();
        }
        return agents.execute(session);
    }
}
