package dev.watchpost.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.model.Usage;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One run of an agent or workflow, as it was when it was read. Hosts read these; they do not implement them. */
public interface Run {
    /** Unique across tenants. */
    String id();

    /** Whose run it is. */
    String tenant();

    /** The slug of the agent or workflow. */
    String agent();

    /** The version of the definition that it runs under; 0 until it starts. */
    int version();

    /** What started it. */
    RunSource source();

    /** The id of the workflow's run, if this is one of its steps. */
    Optional<String> parent();

    /** The id of the run that left this one's work undone, if this is a later attempt at it. */
    default Optional<String> retryOf() {
        return Optional.empty();
    }

    /** What it is about; empty for a scan. */
    Optional<String> subject();

    /** Where it is in its life. */
    RunStatus status();

    /** Why it ended; empty until then. */
    Optional<RunReason> reason();

    /** The reason in words; may be empty. */
    String detail();

    /** What it was given: an object, with a {@code trigger_event} envelope on an event run. Emptied by retention. */
    JsonNode input();

    /** The agent's final answer; may be empty. */
    String output();

    /** The tokens of all its model calls. */
    Usage usage();

    /** How many replies it has had from a model. */
    int modelCalls();

    /** What its calls to priced models have cost, estimates included. For a workflow: those of its steps that have ended. */
    BigDecimal cost();

    /** The skill versions that it read, in order, each as in {@code system/reporting@3}. Retention leaves these. */
    List<String> skillsRead();

    /** What became of its messages. A run that succeeded is a clean success only if this is none or delivered. */
    Delivery delivery();

    /** Named facts about the run, such as the case and branch of a conversation's turn. */
    Map<String, String> labels();

    /** When it was queued. */
    Instant createdAt();

    /** When a worker first took it. */
    Optional<Instant> startedAt();

    /** When it ended. */
    Optional<Instant> finishedAt();
}
