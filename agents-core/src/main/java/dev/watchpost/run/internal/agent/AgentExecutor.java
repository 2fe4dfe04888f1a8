package dev.watchpost.run.internal.agent;

import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunStatus;
import dev.watchpost.run.internal.approval.ApprovalDesk;
import dev.watchpost.run.internal.approval.ExpectedArtifact;
import dev.watchpost.run.internal.approval.ToolApprovalGate;
import dev.watchpost.run.internal.queue.Ending;
import dev.watchpost.run.internal.session.RunSession;
import dev.watchpost.run.internal.session.RunSignal;
import dev.watchpost.run.internal.session.RunStopped;
import dev.watchpost.run.internal.session.Runner;
import dev.watchpost.run.internal.session.Watchdog;
import dev.watchpost.time.internal.Timekeeper;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Executes agents' runs, and turns whatever stops one into a named reason. */
public final class AgentExecutor implements Runner.Executor {

    private final AgentServices services;
    private final Watchdog watchdog;
    private final ApprovalDesk approvals;
    private final Map<String, Agent> inJava;

    /** @param inJava the agents whose code is the host's, by slug */
    public AgentExecutor(AgentServices services, Watchdog watchdog, ApprovalDesk approvals, Map<String, Agent> inJava) {
        this.services = services;
        this.watchdog = watchdog;
        this.approvals = approvals;
        this.inJava = inJava;
    }

    @Override
    public Ending execute(RunSession session) {
        AgentDefinition definition = ((AgentTarget) session.target()).definition();
        if (session.run().parentId != null && session.target().isInShadow()) {
            // Later steps and compensations are live, and would act on work that was only recorded.
            return Ending.failed(
                    RunReason.MISCONFIGURED, definition.slug() + " is in shadow, and a workflow runs only live agents");
        }
        return execute(
                new AgentRun(services, session, definition, true),
                session,
                definition,
                ExpectedArtifact.of(session.run(), definition),
                inJava.getOrDefault(definition.slug(), definition)::run);
    }

    /** Does some work with a definition's tools and within its limits. Somebody waits for it, so no breaker holds it up. */
    public Ending execute(RunSession session, AgentDefinition definition, Function<AgentRun, String> work) {
        return execute(new AgentRun(services, session, definition, false), session, definition, Optional.empty(), work);
    }

    private Ending execute(
            AgentRun run,
            RunSession session,
            AgentDefinition definition,
            Optional<ExpectedArtifact> expected,
            Function<AgentRun, String> work) {

        Ending ending;
        try {
            ending = watchdog.guard(session, definition.limits().time(), () -> run.perform(work));
            if (expected.isPresent() && ending.reason() == RunReason.COMPLETED) {
                ending = expected.get().store(ending, approvals, session.now());
            }
        } catch (ToolApprovalGate.Waits waits) {
            return run.reporting(Ending.setAside(
                            RunStatus.BLOCKED_FOR_REVIEW, waits.request().title()))
                    .and(tx -> approvals.ask(
                            tx, session.run(), waits.request(), definition.approval(), definition.channel()));
        } catch (RunStopped stopped) {
            ending = run.stopped(stopped);
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            if (e instanceof RuntimeException signal) {
                RunSignal.letPass(signal);
            }
            ending = run.stopped(new RunStopped(
                    RunReason.AGENT_FAILED,
                    "the host's code threw " + e.getClass().getName(),
                    e));
        }
        if (ending.status() == RunStatus.FAILED && Thread.currentThread().isInterrupted()) {
            // The node is stopping and cut the run off, so it is left for another node.
            throw new Timekeeper.Interrupted();
        }
        return run.finalized(ending);
    }
}
