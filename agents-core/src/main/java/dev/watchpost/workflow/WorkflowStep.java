package dev.watchpost.workflow;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.internal.OutputSpec;
import dev.watchpost.internal.Durations;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Slugs;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.internal.document.Value;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/** One step of a workflow. Immutable. */
public final class WorkflowStep {
    /** As {@link #onSuccess} or {@link #onFailure}: the workflow succeeds. */
    public static final String END = "end";

    /** As {@link #onSuccess} or {@link #onFailure}: the workflow fails. */
    public static final String FAIL = "fail";

    private static final int MAX_RETRIES = 10;
    private static final int MOST_ROUNDS = 20;

    private final String name;
    private final Optional<String> agent;
    private final String task;
    private final OutputSpec output;
    private final boolean reviewer;
    private final boolean approval;
    private final int retry;
    private final Duration retryWait;
    private final Optional<String> onSuccess;
    private final Optional<String> onFailure;
    private final int maxRounds;
    private final Optional<String> compensate;

    WorkflowStep(Fields fields) {
        name = slug(fields.get("name").required()).orElse("");
        agent = slug(fields.get("agent"));
        task = fields.get("task").freeText().orElse("");
        output = OutputSpec.read(fields);
        reviewer = fields.get("reviewer").bool().orElse(false);
        approval = fields.get("approval").bool().orElse(false);
        retry = within(fields.get("retry"), 0, MAX_RETRIES, "").orElse(0);
        retryWait = fields.get("retry_wait").duration().orElse(Duration.ofSeconds(30));
        onSuccess = slug(fields.get("on_success"));
        onFailure = slug(fields.get("on_failure"));
        maxRounds = within(fields.get("max_rounds"), 1, MOST_ROUNDS, ", since every loop needs a cap")
                .orElse(3);
        compensate = slug(fields.get("compensate"));
    }

    ObjectNode toJson() {
        ObjectNode json = Json.object().put("name", name);
        agent.ifPresent(slug -> json.put("agent", slug));
        output.writeTo(json.put("task", task));
        json.put("reviewer", reviewer)
                .put("approval", approval)
                .put("retry", retry)
                .put("retry_wait", Durations.format(retryWait));
        onSuccess.ifPresent(step -> json.put("on_success", step));
        onFailure.ifPresent(step -> json.put("on_failure", step));
        compensate.ifPresent(slug -> json.put("compensate", slug));
        return json.put("max_rounds", maxRounds);
    }

    private static Optional<String> slug(Value value) {
        return value.parsed(text -> Slugs.checked("", text.toLowerCase(Locale.ROOT)));
    }

    private static Optional<Integer> within(Value value, int least, int most, String why) {
        Optional<Integer> number = value.integer();
        if (number.filter(given -> given < least || given > most).isPresent()) {
            value.problem("must be from " + least + " to " + most + why);
        }
        return number;
    }

    /** Starts a step. It is checked when its workflow is built. */
    public static Builder builder(String name) {
        return new Builder().set("name", name);
    }

    /** Unique within the workflow. */
    public String name() {
        return name;
    }

    /** Who does it. A step with no agent takes the context's {@link #outputKind}, to have it approved or delivered. */
    public Optional<String> agent() {
        return agent;
    }

    /** What the step adds to its agent's instructions; may be empty. */
    public String task() {
        return task;
    }

    /** Its artifact's kind, and so its name in the shared context; by default, the step's name. */
    public String outputKind() {
        return output.kind().orElse(name);
    }

    /** The JSON Schema that its artifact must fit; if empty, the agent's own applies. */
    public Optional<JsonNode> outputSchema() {
        return output.schema().map(JsonNode::deepCopy);
    }

    /** The channel or {@code callback:<name>} that gets its artifact, after any approval. */
    public Optional<String> destination() {
        return output.destination();
    }

    /** Whether its agent gives a verdict: pass, revise (which leads to {@link #onFailure}) or fail the workflow. */
    public boolean isReviewer() {
        return reviewer;
    }

    /** Whether a person must approve its artifact, whatever the agent's autonomy. */
    public boolean needsApproval() {
        return approval;
    }

    /** How many more times a run that fails is tried; 0 by default. */
    public int retry() {
        return retry;
    }

    /** How long each retry waits; 30 seconds by default. */
    public Duration retryWait() {
        return retryWait;
    }

    /** Where success leads; if empty, to the next step or after the last to {@link #END}. */
    public Optional<String> onSuccess() {
        return onSuccess;
    }

    /** Where a failed run, a rejection or a reviewer's "revise" leads; if empty, to {@link #FAIL}. */
    public Optional<String> onFailure() {
        return onFailure;
    }

    /** After this many rounds of the step, it needs a person to lead back to itself or an earlier one; 3 by default. */
    public int maxRounds() {
        return maxRounds;
    }

    /** The agent that undoes the finished step if the workflow fails or is cancelled. */
    public Optional<String> compensate() {
        return compensate;
    }

    @Override
    public String toString() {
        return "WorkflowStep[" + name + "]";
    }

    /** Collects the fields of a step. Not thread-safe. */
    public static final class Builder {
        final ObjectNode json = Json.object();

        private Builder() {}

        /** Sets {@link WorkflowStep#agent}. */
        public Builder agent(String slug) {
            return set("agent", slug);
        }

        /** Sets {@link WorkflowStep#task}. */
        public Builder task(String task) {
            return set("task", task);
        }

        /** Sets {@link WorkflowStep#outputKind}. */
        public Builder outputKind(String kind) {
            return set("output_kind", kind);
        }

        /** Sets {@link WorkflowStep#outputSchema}. */
        public Builder outputSchema(JsonNode schema) {
            return set("output_schema", schema.deepCopy());
        }

        /** Sets {@link WorkflowStep#destination}. */
        public Builder destination(String destination) {
            return set("destination", destination);
        }

        /** Sets {@link WorkflowStep#isReviewer}. */
        public Builder reviewer(boolean reviewer) {
            return set("reviewer", reviewer);
        }

        /** Sets {@link WorkflowStep#needsApproval}. */
        public Builder approval(boolean needed) {
            return set("approval", needed);
        }

        /** Sets {@link WorkflowStep#retry} and {@link WorkflowStep#retryWait}. */
        public Builder retry(int times, Duration wait) {
            return set("retry", times).set("retry_wait", Durations.format(Durations.notNegative("retry_wait", wait)));
        }

        /** Sets {@link WorkflowStep#onSuccess}. */
        public Builder onSuccess(String step) {
            return set("on_success", step);
        }

        /** Sets {@link WorkflowStep#onFailure}. */
        public Builder onFailure(String step) {
            return set("on_failure", step);
        }

        /** Sets {@link WorkflowStep#maxRounds}. */
        public Builder maxRounds(int rounds) {
            return set("max_rounds", rounds);
        }

        /** Sets {@link WorkflowStep#compensate}. */
        public Builder compensate(String agent) {
            return set("compensate", agent);
        }

        private Builder set(String key, Object value) {
            json.set(key, Json.tree(requireNonNull(value, key)));
            return this;
        }
    }
}
