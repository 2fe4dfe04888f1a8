package dev.watchpost.run.internal.agent;

import dev.watchpost.alert.Alerter;
import dev.watchpost.memory.AgentMemory;
import dev.watchpost.skill.AgentSkills;
import dev.watchpost.tool.ToolContext;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;

/** What one tool call is bound to. */
record CallContext(AgentRun run, String key, Supplier<String> stableKey) implements ToolContext {
    @Override
    public String tenant() {
        return run.tenant();
    }

    @Override
    public String agent() {
        return run.agent();
    }

    @Override
    public String runId() {
        return run.runId();
    }

    @Override
    public Optional<String> subject() {
        return run.subject();
    }

    @Override
    public Instant now() {
        return run.now();
    }

    @Override
    public String idempotencyKey() {
        return stableKey.get();
    }

    @Override
    public int maxResultSize() {
        return run.maxResultSize();
    }

    @Override
    public Alerter alerts() {
        return run.alerts();
    }

    @Override
    public AgentMemory memory() {
        return run.memoryFor(key);
    }

    @Override
    public AgentSkills skills() {
        return run.skills();
    }
}
