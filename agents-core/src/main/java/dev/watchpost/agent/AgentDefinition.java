package dev.watchpost.agent;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.internal.OutputSpec;
import dev.watchpost.agent.internal.PolicyCodec;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Slugs;
import dev.watchpost.internal.Text;
import dev.watchpost.internal.document.Document;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.internal.document.Value;
import dev.watchpost.skill.internal.SkillNames;
import dev.watchpost.spend.Budget;
import dev.watchpost.spend.internal.Budgets;
import dev.watchpost.trigger.Trigger;
import dev.watchpost.trigger.internal.TriggerCodec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What an agent is: its instructions, triggers, tools, limits and watch queries. Immutable, and equal by content. A
 * file, JSON and the builder have the same fields and are held to the same rules.
 */
public final class AgentDefinition implements Agent {
    private static final String NO_MODEL = "none";

    private final String slug;
    private final String name;
    private final String description;
    private final List<String> renamedFrom;
    private final AgentStatus status;
    private final @Nullable String channel;
    private final @Nullable String model;
    private final @Nullable String fallbackModel;
    private final List<Trigger> triggers;
    private final List<String> tools;
    private final List<String> skills;
    private final List<String> flags;
    private final Limits limits;
    private final Budget budget;
    private final List<WatchQuery> watch;
    private final Verdicts verdicts;
    private final OutputSpec output;
    private final Autonomy autonomy;
    private final boolean reviewsCoreMemory;
    private final ApprovalPolicy approval;
    private final ObjectNode alerts;
    private final @Nullable Double minPrecision;
    private final String instructions;

    // Files, JSON and the builder all come through here. A field is read here and written in toJson.
    AgentDefinition(String slug, Fields fields, String instructions) {
        this.slug = slug;
        this.name = fields.get("name").freeText().orElse(slug);
        this.description = fields.get("description").freeText().orElse("");
        this.renamedFrom = fields.get("renamed_from").names(old -> Slugs.checked("renamed_from", old));
        this.status = fields.get("status").choice(AgentStatus.class).orElse(AgentStatus.ACTIVE);
        this.channel = fields.get("channel").text().orElse(null);
        this.model = fields.get("model")
                .text()
                .map(text -> text.equalsIgnoreCase(NO_MODEL) ? NO_MODEL : text)
                .orElse(null);
        this.fallbackModel = fields.get("fallback_model").text().orElse(null);
        this.triggers = TriggerCodec.readAll(fields.get("triggers"));
        this.tools = fields.get("tools").names(UnaryOperator.identity());
        this.skills = fields.get("skills").names(SkillNames::checked);
        this.flags = fields.get("flags").names(tag -> FlagKeys.bare(tag, slug));
        this.limits = Limits.read(fields.get("limits").fields());
        this.budget = Budgets.read(fields.get("budget"));
        this.watch = AgentRules.readWatch(fields.get("watch"), slug, !NO_MODEL.equals(model), triggers);
        this.verdicts = fields.get("verdicts").choice(Verdicts.class).orElse(Verdicts.IMPLICIT);
        this.output = OutputSpec.read(fields);
        this.autonomy = fields.get("autonomy").choice(Autonomy.class).orElse(Autonomy.AUTONOMOUS);
        this.reviewsCoreMemory = fields.get("review_core_memory").bool().orElse(false);
        this.approval = PolicyCodec.read(fields.get("approval"));
        this.alerts = AgentRules.readAlerts(fields.get("alerts"), slug, flags, watch, !NO_MODEL.equals(model));
        this.minPrecision = fields.get("min_precision").share().orElse(null);
        this.instructions = instructions;
        AgentRules.check(this, fields);
    }

    /** The fields of the file, and {@code instructions}, in a new tree that {@link #fromJson} reads back. */
    public ObjectNode toJson() {
        ObjectNode json = Json.object()
                .put("id", slug)
                .put("name", name)
                .put("description", description)
                .put("status", Text.name(status));
        if (!renamedFrom.isEmpty()) {
            json.set("renamed_from", Json.tree(renamedFrom));
        }
        channel().ifPresent(text -> json.put("channel", text));
        Optional.ofNullable(model).ifPresent(text -> json.put("model", text));
        fallbackModel().ifPresent(text -> json.put("fallback_model", text));
        json.set("triggers", TriggerCodec.writeAll(triggers));
        json.set("tools", Json.tree(tools));
        json.set("skills", Json.tree(skills));
        json.set("flags", Json.tree(flags));
        json.set("limits", limits.toJson());
        Budgets.write(budget, json);
        if (!alerts.isEmpty()) {
            json.set("alerts", alerts());
        }
        minPrecision().ifPresent(share -> json.put("min_precision", share));
        json.putArray("watch").addAll(watch.stream().map(WatchQuery::toJson).toList());
        if (verdicts != Verdicts.IMPLICIT) {
            json.put("verdicts", Text.name(verdicts));
        }
        output.writeTo(json);
        json.put("autonomy", Text.name(autonomy)).put("review_core_memory", reviewsCoreMemory);
        json.set("approval", PolicyCodec.write(approval));
        return json.put("instructions", instructions);
    }

    /**
     * The definition that the JSON describes; only {@code id} is required.
     *
     * @throws InvalidInputException with every problem and its path
     */
    public static AgentDefinition fromJson(JsonNode json) {
        return Document.json(json).read(root -> {
            Fields fields = root.fields();
            Value id = fields.get("id").required();
            String slug = id.text().orElse("");
            id.parsed(text -> Slugs.checked("id", text));
            return new AgentDefinition(
                    slug, fields, fields.get("instructions").text().orElse(""));
        });
    }

    /** Starts a definition. The slug, such as {@code ownership-watcher}, is the namespace of its tags and memory. */
    public static Builder builder(String slug) {
        return new Builder(Json.object().put("id", slug));
    }

    /** A builder that starts as this definition. */
    public Builder toBuilder() {
        return new Builder(toJson());
    }

    @Override
    public AgentDefinition definition() {
        return this;
    }

    @Override
    public String run(AgentContext context) {
        return context.followInstructions();
    }

    /** What the agent is known by: {@code id} in a file. */
    public String slug() {
        return slug;
    }

    /** What people call it; by default, the slug. */
    public String name() {
        return name;
    }

    /** Its earlier slugs, whose tags, memory and history a deploy carries over. The stored definition leaves them out. */
    public List<String> renamedFrom() {
        return renamedFrom;
    }

    /** What it is for; may be empty. */
    public String description() {
        return description;
    }

    /** {@link AgentStatus#ACTIVE} by default. An operator's pause is kept apart from this. */
    public AgentStatus status() {
        return status;
    }

    /** Where its alerts go. */
    public Optional<String> channel() {
        return Optional.ofNullable(channel);
    }

    /** What the model is told to do; may be empty. */
    public String instructions() {
        return instructions;
    }

    /** When it wakes. With none, it runs only when asked. */
    public List<Trigger> triggers() {
        return triggers;
    }

    /** The names of the tools, or groups of tools, that it may call. */
    public List<String> tools() {
        return tools;
    }

    /** The names of the skills that it may read; empty for all. */
    public List<String> skills() {
        return skills;
    }

    /** The flag keys that it may alert with, besides those of its watch queries; empty for any. */
    public List<String> flags() {
        return flags;
    }

    /** How much its runs may do. */
    public Limits limits() {
        return limits;
    }

    /** How much its model calls may cost; no limit by default. */
    public Budget budget() {
        return budget;
    }

    /** The queries that run before any model is called. */
    public List<WatchQuery> watch() {
        return watch;
    }

    /** How its model says that a watch row needs no alert; {@link Verdicts#IMPLICIT} by default. */
    public Verdicts verdicts() {
        return verdicts;
    }

    /** The kind of artifact that its final answer is; if empty, it makes one only as a workflow's step. */
    public Optional<String> outputKind() {
        return output.kind();
    }

    /** The JSON Schema that its artifact must fit. */
    public Optional<JsonNode> outputSchema() {
        return output.schema().map(JsonNode::deepCopy);
    }

    /** The channel or {@code callback:<name>} that gets its artifact. As a workflow's step, it has the step's instead. */
    public Optional<String> destination() {
        return output.destination();
    }

    /** What it needs approval for; {@link Autonomy#AUTONOMOUS} by default. */
    public Autonomy autonomy() {
        return autonomy;
    }

    /** Whether a tool call that changes its core memory, which is in every later prompt, needs approval. */
    public boolean reviewsCoreMemory() {
        return reviewsCoreMemory;
    }

    /** Who approves its tool calls and, outside workflows, its artifacts. */
    public ApprovalPolicy approval() {
        return approval;
    }

    /** Its {@code alerts} block, such as escalation rules and quiet hours, in a new tree with the defaults left out. */
    public JsonNode alerts() {
        return alerts.deepCopy();
    }

    /** The share of useful alerts below which the operators are told, from 0 to 1. */
    public Optional<Double> minPrecision() {
        return Optional.ofNullable(minPrecision);
    }

    /** False for {@code model: none}, where each new row of a watch query is an alert. */
    public boolean usesModel() {
        return !NO_MODEL.equals(model);
    }

    /** The name of its model; empty for the runtime's default, or for none. */
    public Optional<String> model() {
        return usesModel() ? Optional.ofNullable(model) : Optional.empty();
    }

    /** The name of the model to use when the first one fails. */
    public Optional<String> fallbackModel() {
        return Optional.ofNullable(fallbackModel);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AgentDefinition that && toJson().equals(that.toJson());
    }

    @Override
    public int hashCode() {
        return slug.hashCode();
    }

    @Override
    public String toString() {
        return "AgentDefinition[" + slug + "]";
    }

    /** Collects the fields of a definition. Each setter replaces what was there. Not thread-safe. */
    public static final class Builder {
        private final ObjectNode json;

        private Builder(ObjectNode json) {
            this.json = json;
        }

        /** Sets {@link AgentDefinition#name}. */
        public Builder name(String name) {
            return set("name", name);
        }

        /** Sets {@link AgentDefinition#renamedFrom}. */
        public Builder renamedFrom(String... slugs) {
            return set("renamed_from", List.of(slugs));
        }

        /** Sets {@link AgentDefinition#description}. */
        public Builder description(String description) {
            return set("description", description);
        }

        /** Sets {@link AgentDefinition#status}. */
        public Builder status(AgentStatus status) {
            return set("status", Text.name(status));
        }

        /** Sets {@link AgentDefinition#channel}. */
        public Builder channel(String channel) {
            return set("channel", channel);
        }

        /** Sets {@link AgentDefinition#instructions}. */
        public Builder instructions(String instructions) {
            return set("instructions", instructions);
        }

        /** Sets {@link AgentDefinition#model}. */
        public Builder model(String name) {
            return set("model", name);
        }

        /** Calls no model: each new row of a watch query is an alert. */
        public Builder noModel() {
            return model(NO_MODEL);
        }

        /** Sets {@link AgentDefinition#fallbackModel}. */
        public Builder fallbackModel(String name) {
            return set("fallback_model", name);
        }

        /** Sets {@link AgentDefinition#triggers}. */
        public Builder triggers(Trigger... triggers) {
            return triggers(List.of(triggers));
        }

        /** Sets {@link AgentDefinition#triggers}. */
        public Builder triggers(List<? extends Trigger> triggers) {
            return set("triggers", TriggerCodec.writeAll(triggers));
        }

        /** Sets {@link AgentDefinition#tools}. */
        public Builder tools(String... names) {
            return tools(List.of(names));
        }

        /** Sets {@link AgentDefinition#tools}. */
        public Builder tools(List<String> names) {
            return set("tools", names);
        }

        /** Sets {@link AgentDefinition#skills}. */
        public Builder skills(String... names) {
            return set("skills", List.of(names));
        }

        /** Sets {@link AgentDefinition#flags}. */
        public Builder flags(String... keys) {
            return set("flags", List.of(keys));
        }

        /** Sets {@link AgentDefinition#verdicts}. */
        public Builder verdicts(Verdicts verdicts) {
            return set("verdicts", Text.name(verdicts));
        }

        /** Sets {@link AgentDefinition#outputKind}. */
        public Builder outputKind(String kind) {
            return set("output_kind", kind);
        }

        /** Sets {@link AgentDefinition#outputSchema}. */
        public Builder outputSchema(JsonNode schema) {
            return set("output_schema", schema.deepCopy());
        }

        /** Sets {@link AgentDefinition#destination}. */
        public Builder destination(String destination) {
            return set("destination", destination);
        }

        /** Sets {@link AgentDefinition#autonomy}. */
        public Builder autonomy(Autonomy autonomy) {
            return set("autonomy", Text.name(autonomy));
        }

        /** Sets {@link AgentDefinition#reviewsCoreMemory}. */
        public Builder reviewCoreMemory(boolean review) {
            return set("review_core_memory", review);
        }

        /** Sets {@link AgentDefinition#approval}. */
        public Builder approval(ApprovalPolicy policy) {
            return set("approval", PolicyCodec.write(policy));
        }

        /** Sets {@link AgentDefinition#alerts}, with the keys that a file has, as in {@code Map.of("threads", true)}. */
        public Builder alerts(Map<String, ?> block) {
            return set("alerts", block);
        }

        /** Sets {@link AgentDefinition#minPrecision}. */
        public Builder minPrecision(double share) {
            return set("min_precision", share);
        }

        /** Sets {@link AgentDefinition#limits}. */
        public Builder limits(Limits limits) {
            return set("limits", limits.toJson());
        }

        /** Sets {@link AgentDefinition#budget}. */
        public Builder budget(Budget budget) {
            Budgets.write(budget, json);
            return this;
        }

        /** Sets {@link AgentDefinition#watch}. */
        public Builder watch(WatchQuery... queries) {
            return watch(List.of(queries));
        }

        /** Sets {@link AgentDefinition#watch}. */
        public Builder watch(List<WatchQuery> queries) {
            return set("watch", queries.stream().map(WatchQuery::toJson).toList());
        }

        /**
         * The definition.
         *
         * @throws InvalidInputException with every problem, each under the name that its field has in a file
         */
        public AgentDefinition build() {
            return fromJson(json);
        }

        private Builder set(String key, Object value) {
            json.set(key, Json.tree(requireNonNull(value, key)));
            return this;
        }
    }
}
