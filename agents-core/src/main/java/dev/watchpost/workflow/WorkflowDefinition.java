package dev.watchpost.workflow;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.ApprovalPolicy;
import dev.watchpost.agent.internal.PolicyCodec;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Slugs;
import dev.watchpost.internal.document.Document;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.spend.Budget;
import dev.watchpost.spend.internal.Budgets;
import dev.watchpost.trigger.Trigger;
import dev.watchpost.trigger.internal.TriggerCodec;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a workflow is: its triggers and its steps. Immutable, and equal by content. A file, JSON and the builder have the
 * same fields and are held to the same rules.
 */
public final class WorkflowDefinition {
    private final String slug;
    private final String name;
    private final String description;
    private final boolean enabled;
    private final Optional<String> channel;
    private final ApprovalPolicy approval;
    private final Budget budget;
    private final List<Trigger> triggers;
    private final List<WorkflowStep> steps;

    WorkflowDefinition(String slug, Fields fields) {
        this.slug = slug;
        name = fields.get("name").freeText().orElse(slug);
        description = fields.get("description").freeText().orElse("");
        enabled = fields.get("enabled").bool().orElse(true);
        channel = fields.get("channel").text();
        approval = PolicyCodec.read(fields.get("approval"));
        budget = Budgets.read(fields.get("budget"));
        triggers = TriggerCodec.readAll(fields.get("triggers"));
        steps = StepRules.read(fields.get("steps"));
    }

    /** The fields of the file, in a new tree that {@link #fromJson} reads back. */
    public ObjectNode toJson() {
        ObjectNode json = Json.object()
                .put("id", slug)
                .put("name", name)
                .put("description", description)
                .put("enabled", enabled);
        channel.ifPresent(text -> json.put("channel", text));
        json.set("approval", PolicyCodec.write(approval));
        Budgets.write(budget, json);
        json.set("triggers", TriggerCodec.writeAll(triggers));
        json.putArray("steps").addAll(steps.stream().map(WorkflowStep::toJson).toList());
        return json;
    }

    /**
     * The definition that the JSON describes; {@code id} and {@code steps} are required.
     *
     * @throws InvalidInputException with every problem and its path
     */
    public static WorkflowDefinition fromJson(JsonNode json) {
        return Document.json(json).read(root -> {
            Optional<String> slug = root.fields().get("id").required().parsed(text -> Slugs.checked("id", text));
            return new WorkflowDefinition(slug.orElse(""), root.fields());
        });
    }

    /** Starts a definition. No agent may have the same slug. */
    public static Builder builder(String slug) {
        return new Builder(Json.object().put("id", slug));
    }

    /** A builder that starts as this definition. */
    public Builder toBuilder() {
        return new Builder(toJson());
    }

    /** What the workflow is known by: {@code id} in a file. */
    public String slug() {
        return slug;
    }

    /** What people call it; by default, the slug. */
    public String name() {
        return name;
    }

    /** What it is for; may be empty. */
    public String description() {
        return description;
    }

    /** Whether its triggers wake it; true by default. An operator's pause is kept apart from this. */
    public boolean enabled() {
        return enabled;
    }

    /** Where its requests for approval and notices about it go. */
    public Optional<String> channel() {
        return channel;
    }

    /** Who approves its steps. */
    public ApprovalPolicy approval() {
        return approval;
    }

    /** What its steps may spend together; no limit by default. */
    public Budget budget() {
        return budget;
    }

    /** When it wakes. With none, it runs only when asked. */
    public List<Trigger> triggers() {
        return triggers;
    }

    /** Its steps; a run begins with the first. */
    public List<WorkflowStep> steps() {
        return steps;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof WorkflowDefinition that && toJson().equals(that.toJson());
    }

    @Override
    public int hashCode() {
        return slug.hashCode();
    }

    @Override
    public String toString() {
        return "WorkflowDefinition[" + slug + "]";
    }

    /** Collects the fields of a definition. Each setter replaces what was there. Not thread-safe. */
    public static final class Builder {
        private final ObjectNode json;

        private Builder(ObjectNode json) {
            this.json = json;
        }

        /** Sets {@link WorkflowDefinition#name}. */
        public Builder name(String name) {
            return set("name", name);
        }

        /** Sets {@link WorkflowDefinition#description}. */
        public Builder description(String description) {
            return set("description", description);
        }

        /** Sets {@link WorkflowDefinition#enabled}. */
        public Builder enabled(boolean enabled) {
            return set("enabled", enabled);
        }

        /** Sets {@link WorkflowDefinition#channel}. */
        public Builder channel(String channel) {
            return set("channel", channel);
        }

        /** Sets {@link WorkflowDefinition#approval}. */
        public Builder approval(ApprovalPolicy policy) {
            return set("approval", PolicyCodec.write(policy));
        }

        /** Sets {@link WorkflowDefinition#budget}. */
        public Builder budget(Budget budget) {
            Budgets.write(budget, json);
            return this;
        }

        /** Sets {@link WorkflowDefinition#triggers}. */
        public Builder triggers(Trigger... triggers) {
            return set("triggers", TriggerCodec.writeAll(List.of(triggers)));
        }

        /** Sets {@link WorkflowDefinition#steps}. */
        public Builder steps(WorkflowStep.Builder... steps) {
            return set(
                    "steps",
                    Json.array()
                            .addAll(Stream.of(steps)
                                    .map(step -> step.json.deepCopy())
                                    .toList()));
        }

        /**
         * The definition.
         *
         * @throws InvalidInputException with every problem, each under the name that its field has in a file
         */
        public WorkflowDefinition build() {
            return fromJson(json);
        }

        private Builder set(String key, Object value) {
            json.set(key, Json.tree(requireNonNull(value, key)));
            return this;
        }
    }
}
