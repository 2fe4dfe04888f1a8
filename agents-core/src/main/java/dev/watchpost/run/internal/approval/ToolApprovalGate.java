package dev.watchpost.run.internal.approval;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.agent.Autonomy;
import dev.watchpost.memory.MemoryStore;
import dev.watchpost.model.ToolSpec;
import dev.watchpost.run.Approval;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.session.RunSignal;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.tool.Tool;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Decides which of one run's tool calls wait for a person. Such a call unwinds the run; once it is answered, the run is
 * replayed from its journal up to that call, which then finds the answer here.
 */
public final class ToolApprovalGate {
    /** Unwinds a run that must wait for a person. */
    public static final class Waits extends RunSignal {
        private final transient ApprovalRequest request;

        private Waits(ApprovalRequest request) {
            super("the run waits for approval");
            this.request = request;
        }

        public ApprovalRequest request() {
            return request;
        }
    }

    private final RunRow run;
    private final AgentDefinition agent;
    private final Map<String, ApprovalRow> answers = new HashMap<>();

    public ToolApprovalGate(Storage storage, RunRow run, AgentDefinition agent) {
        this.run = run;
        this.agent = agent;
        if (run.epoch > 1 && (agent.autonomy() != Autonomy.AUTONOMOUS || agent.reviewsCoreMemory())) {
            for (ApprovalRow approval :
                    storage.read(tx -> tx.table(ApprovalTable.class).ofRun(run.tenant, run.id))) {
                approval.request().callKey().ifPresent(key -> answers.put(key, approval));
            }
        }
    }

    public Optional<ApprovalRow> answerTo(String key) {
        return Optional.ofNullable(answers.get(key));
    }

    public boolean wasRejected(String key) {
        return answerTo(key)
                .filter(answer -> answer.state() == Approval.State.REJECTED)
                .isPresent();
    }

    /** Whether a call with this effect must be asked about before it runs. */
    public boolean holds(String key, Tool.Effect effect) {
        return isOpenQuestion(key)
                && switch (agent.autonomy()) {
                    case REVIEW_ALL -> effect != Tool.Effect.NONE;
                    case REVIEW_EXTERNAL -> effect != Tool.Effect.NONE && effect != Tool.Effect.INTERNAL;
                    case AUTONOMOUS -> false;
                };
    }

    /** The store that a call reaches memory through. */
    public MemoryStore memoryFor(String key, MemoryStore store) {
        return agent.reviewsCoreMemory() && isOpenQuestion(key) ? new ReadOnlyCoreMemory(store) : store;
    }

    /** @param consequence follows "is called with these arguments" */
    public Waits ask(String key, ToolSpec tool, JsonNode arguments, String consequence) {
        return new Waits(new ApprovalRequest(
                Approval.Kind.TOOL_CALL,
                run.agent,
                agent.name() + " asks to call " + tool.name(),
                "If approved, " + tool.name() + " is called with these arguments" + consequence + ", and "
                        + agent.name() + " carries on"
                        + (run.workflow == null ? "." : " in workflow " + run.workflow + "."),
                arguments,
                Optional.of(tool.inputSchema()),
                Optional.empty(),
                Optional.of(key)));
    }

    /** A shadow changes nothing that is live, so nobody is troubled with its calls. */
    private boolean isOpenQuestion(String key) {
        return agent.status() != AgentStatus.SHADOW && !answers.containsKey(key);
    }
}
