package dev.watchpost.agent.internal;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.ShadowNames;
import java.util.Locale;
import java.util.regex.Pattern;

/** Binds the tags that an agent uses to its own namespace. */
public record AgentTags(AgentDefinition agent) {
    private static final Pattern FLAG = Pattern.compile("[a-z0-9][a-z0-9_-]{0,63}");

    /**
     * The whole tag for a flag key, bare or in the agent's namespace. Letter case is dropped, since a model that spells
     * a tag two ways must not get two alerts out of it.
     *
     * @throws InvalidInputException if the agent may not use it
     */
    public String qualify(String tag) {
        String namespace = agent.slug() + "/";
        String spelled = tag.strip().toLowerCase(Locale.ROOT);
        String flag = spelled.startsWith(namespace) ? spelled.substring(namespace.length()) : spelled;
        if (flag.contains("/")) {
            throw new InvalidInputException("tag", "is in another agent's namespace; yours is " + namespace);
        }
        if (agent.watch().stream().anyMatch(query -> query.tag().equals(flag))
                || agent.flags().contains(flag)) {
            return namespace + flag;
        }
        if (!agent.flags().isEmpty()) {
            throw new InvalidInputException("tag", "must be one of " + String.join(", ", agent.flags()));
        }
        if (!FLAG.matcher(flag).matches()) {
            throw new InvalidInputException(
                    "tag", "must be up to 64 letters, digits, - and _, as in three-plus-agents");
        }
        return namespace + flag;
    }

    /** The same as the ledger has it, where an agent in shadow has tags of its own. */
    public String stored(String tag) {
        return ShadowNames.of(qualify(tag), agent.status() == AgentStatus.SHADOW);
    }
}
