package dev.watchpost.run.internal.loop;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.internal.Mask;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The host's models: the default one, and those that agents may name. */
public record ModelRegistry(@Nullable ChatModel byDefault, Map<String, ChatModel> byName) {
    /**
     * An agent's model, then its fallback if it has one.
     *
     * @throws InvalidInputException if the runtime lacks one of them
     */
    public List<ChatModel> of(AgentDefinition agent) {
        ChatModel first = agent.model().map(name -> named(agent, name)).orElse(byDefault);
        if (first == null) {
            throw new InvalidInputException(agent.slug(), "needs a model: give the runtime one, or say 'model: none'");
        }
        return agent.fallbackModel()
                .map(name -> List.of(first, named(agent, name)))
                .orElse(List.of(first));
    }

    /** The same models, shown only masked text if the host has a mask. */
    public ModelRegistry behind(@Nullable Mask mask) {
        if (mask == null) {
            return this;
        }
        Map<String, ChatModel> masked = new HashMap<>();
        byName.forEach((name, model) -> masked.put(name, mask.around(model)));
        return new ModelRegistry(byDefault == null ? null : mask.around(byDefault), masked);
    }

    private ChatModel named(AgentDefinition agent, String name) {
        ChatModel model =
                byName.getOrDefault(name, byDefault != null && byDefault.name().equals(name) ? byDefault : null);
        if (model == null) {
            throw new InvalidInputException(
                    agent.slug(), "the runtime has no model '" + name + "'; it has " + new TreeSet<>(byName.keySet()));
        }
        return model;
    }
}
