package dev.watchpost.tool;

import dev.watchpost.alert.Alerter;
import dev.watchpost.memory.AgentMemory;
import dev.watchpost.skill.AgentSkills;
import java.time.Instant;
import java.util.Optional;

/** What the runtime binds a tool call to. A model can change none of it. Hosts use this; they do not implement it. */
public interface ToolContext {
    /** Whose run this is. */
    String tenant();

    /** The agent's slug. */
    String agent();

    /** The run's id. */
    String runId();

    /** What the run is about; empty on a scan. */
    Optional<String> subject();

    /** The instant as of which the run looks at the world. It stands still for the whole run. */
    Instant now();

    /** Unique to this call, and the same when the call is repeated after a crash or by a later attempt at the work. */
    String idempotencyKey();

    /** The most chars of a result that the model is shown. A tool that can cut more wisely should stay within it. */
    int maxResultSize();

    /** The way to people. */
    Alerter alerts();

    /** What the agent remembers between runs. */
    AgentMemory memory();

    /** The skills that the agent may read. */
    AgentSkills skills();
}
