package dev.watchpost.agent.internal;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.spend.Budget;
import dev.watchpost.trigger.Trigger;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An agent, as something to wake.
 *
 * @param code see {@link StoredDefinition#code}
 */
public record AgentTarget(
        AgentDefinition definition, int version, @Nullable String code) implements Target {
    public static final String KIND = "agent";

    public static AgentTarget read(StoredDefinition stored) {
        return new AgentTarget(AgentDefinition.fromJson(stored.body()), stored.version(), stored.code());
    }

    /** Format 1 does not say, but no file can leave a model without instructions. */
    public boolean needsJava() {
        return code == null
                ? definition.usesModel() && definition.instructions().isBlank()
                : code.equals(StoredDefinition.JAVA);
    }

    public boolean needsConversation() {
        return StoredDefinition.CONVERSATION.equals(code);
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public String slug() {
        return definition.slug();
    }

    @Override
    public List<Trigger> triggers() {
        return definition.triggers();
    }

    @Override
    public boolean isDormant() {
        return definition.status() == AgentStatus.PAUSED;
    }

    @Override
    public boolean isInShadow() {
        return definition.status() == AgentStatus.SHADOW;
    }

    /** The team has not let an agent in shadow into its channel, and that goes for news of it too. */
    @Override
    public Optional<String> channel() {
        return isInShadow() ? Optional.empty() : definition.channel();
    }

    @Override
    public int concurrentRuns() {
        return definition.limits().concurrentRuns();
    }

    @Override
    public Budget budget() {
        return definition.budget();
    }

    @Override
    public Set<String> followedTags() {
        return FollowedQueries.tagsOf(definition);
    }
}
