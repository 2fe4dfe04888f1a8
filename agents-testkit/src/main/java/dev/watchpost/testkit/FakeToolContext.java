package dev.watchpost.testkit;

import dev.watchpost.alert.Alerter;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.PassingFault;
import dev.watchpost.ledger.Subjects;
import dev.watchpost.memory.AgentMemory;
import dev.watchpost.memory.MemoryStore;
import dev.watchpost.skill.AgentSkills;
import dev.watchpost.skill.SkillStore;
import dev.watchpost.skill.internal.Shelf;
import dev.watchpost.skill.internal.ShelfReader;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolContext;
import dev.watchpost.tool.ToolResult;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A {@link ToolContext} for unit tests of a tool, with no runtime behind it. It posts each subject and tag once,
 * and has no limit on alerts.
 *
 * <pre>{@code
 * FakeToolContext context = FakeToolContext.builder().tenant("acme").build();
 * ToolResult result = context.call(myTool, "{\"id\": 42}");
 * }</pre>
 */
public final class FakeToolContext implements ToolContext {
    private final String tenant;
    private final String agent;
    private final @Nullable String subject;
    private final Instant now;
    private final int maxResultSize;
    private final AgentMemory memory;
    private final AgentSkills skills;
    private final RecordingAlerter recorder;
    private final AtomicInteger calls = new AtomicInteger();

    private FakeToolContext(Builder builder) {
        tenant = builder.tenant;
        agent = builder.agent;
        subject = builder.subject;
        now = builder.now;
        maxResultSize = builder.maxResultSize;
        memory = AgentMemory.of(MemoryStore.inMemory(), tenant, agent, InstantSource.fixed(now));
        SkillStore skillStore = builder.skills;
        skills = new ShelfReader(() -> Shelf.of(skillStore, tenant), read -> {});
        recorder = new RecordingAlerter(agent);
    }

    /** Starts from a scan with empty memory and no tags. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Calls a tool under a new idempotency key. The arguments are not checked against its schema. An outage that one of
     * Watchpost's own tools meets comes back as an error result, since there is no run to try again.
     */
    public ToolResult call(Tool tool, String argumentsJson) {
        calls.incrementAndGet();
        return repeat(tool, argumentsJson);
    }

    /** Calls a tool under the key of the last call, as the runtime does after a crash. */
    public ToolResult repeat(Tool tool, String argumentsJson) {
        try {
            return tool.call(Json.parse(argumentsJson), this);
        } catch (PassingFault e) {
            return ToolResult.error(String.valueOf(e.getMessage()));
        }
    }

    /** The alerts raised so far, in order. */
    public List<RaisedAlert> raised() {
        return recorder.raised();
    }

    /** The posts made so far, in order. */
    public List<Post> posted() {
        return recorder.posted();
    }

    @Override
    public String tenant() {
        return tenant;
    }

    @Override
    public String agent() {
        return agent;
    }

    @Override
    public String runId() {
        return "test-run";
    }

    @Override
    public Optional<String> subject() {
        return Optional.ofNullable(subject);
    }

    @Override
    public Instant now() {
        return now;
    }

    @Override
    public String idempotencyKey() {
        return runId() + ":" + calls.get();
    }

    @Override
    public int maxResultSize() {
        return maxResultSize;
    }

    @Override
    public Alerter alerts() {
        return recorder;
    }

    @Override
    public AgentMemory memory() {
        return memory;
    }

    @Override
    public AgentSkills skills() {
        return skills;
    }

    /**
     * An alert that a tool raised.
     *
     * @param tag with the agent's namespace
     */
    public record RaisedAlert(String subject, String tag, String title, String summary) {}

    /** A message that a tool posted with no tag. */
    public record Post(String channel, String markdown) {}

    /** Sets what a test cares about. Not thread-safe. */
    public static final class Builder {
        private String tenant = "default";
        private String agent = "test-agent";
        private @Nullable String subject;
        private Instant now = Instant.parse("2026-01-05T09:00:00Z");
        private int maxResultSize = 20_000;
        private SkillStore skills = SkillStore.inMemory();

        private Builder() {}

        /** By default {@code default}. */
        public Builder tenant(String tenant) {
            this.tenant = tenant;
            return this;
        }

        /** By default {@code test-agent}. */
        public Builder agent(String agent) {
            this.agent = agent;
            return this;
        }

        /** Makes it an event run about this subject. */
        public Builder subject(Object subject) {
            this.subject = Subjects.of(subject);
            return this;
        }

        /** By default Monday 2026-01-05, 09:00 UTC. */
        public Builder now(Instant now) {
            this.now = now;
            return this;
        }

        /** By default 20,000 chars. */
        public Builder maxResultSize(int maxResultSize) {
            this.maxResultSize = maxResultSize;
            return this;
        }

        /** By default an empty store. The tool sees the tenant's skills and the system's. */
        public Builder skills(SkillStore skills) {
            this.skills = skills;
            return this;
        }

        /** A context with memory and tags of its own. */
        public FakeToolContext build() {
            return new FakeToolContext(this);
        }
    }
}
