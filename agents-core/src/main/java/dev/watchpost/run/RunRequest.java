package dev.watchpost.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.JsonLimits;
import dev.watchpost.ledger.Subjects;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A request to run an agent or workflow now, whatever its triggers and even if it is paused. Immutable. */
public final class RunRequest {
    private final String agent;
    private final JsonNode input;
    private final @Nullable String subject;
    private final @Nullable Instant asOf;

    private RunRequest(String agent, JsonNode input, @Nullable String subject, @Nullable Instant asOf) {
        this.agent = agent;
        this.input = input;
        this.subject = subject;
        this.asOf = asOf;
    }

    /** A scan by the agent or workflow with this slug. */
    public static RunRequest of(String agent) {
        return new RunRequest(agent, Json.object(), null, null);
    }

    /**
     * This request with input for the agent: a Jackson tree, a map or a record.
     *
     * @throws InvalidInputException unless it is an object of at most 1,048,576 characters of JSON and 64 levels
     */
    public RunRequest withInput(Object input) {
        JsonNode tree = JsonLimits.tree("input", input);
        if (!tree.isObject()) {
            throw new InvalidInputException("input", "must be an object");
        }
        JsonLimits.write("input", tree);
        return new RunRequest(agent, Json.clean(tree), subject, asOf);
    }

    /** This request for one subject rather than a scan. */
    public RunRequest withSubject(Object subject) {
        return new RunRequest(agent, input, Subjects.of(subject), asOf);
    }

    /** This request with the instant that the run's queries and tools take for now; by default, when it starts. */
    public RunRequest withAsOf(Instant asOf) {
        return new RunRequest(agent, input, subject, asOf);
    }

    /** The slug of what is to run. */
    public String agent() {
        return agent;
    }

    /** The input; an empty object by default. */
    public JsonNode input() {
        return input;
    }

    /** The subject, if one was given. */
    public Optional<String> subject() {
        return Optional.ofNullable(subject);
    }

    /** The instant to take for now, if one was given. */
    public Optional<Instant> asOf() {
        return Optional.ofNullable(asOf);
    }
}
