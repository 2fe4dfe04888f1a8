package dev.watchpost.workflow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.run.Approval;
import dev.watchpost.run.Artifact;
import dev.watchpost.run.Run;
import java.time.Instant;
import java.util.Optional;

/** One entry in a workflow run's timeline. Hosts read these; they do not implement them. */
public interface StepRun {
    /** What an entry is. Later releases may add to these. */
    enum Role {
        /** One attempt at a step. */
        WORK,
        /** The step's loop has used up its rounds, and has gone to a person. */
        ESCALATION,
        /** One attempt at undoing the step. */
        COMPENSATION
    }

    /** How an entry stands. Later releases may add to these. */
    enum Outcome {
        /** Its run or its approval is not over. */
        OPEN,
        /** It did its work, and had any approval that it needed. */
        SUCCEEDED,
        /** It is a reviewer's, which asked for the work to be revised. */
        SENT_BACK,
        /** A person or a reviewer refused the work, or nobody decided in time. */
        REJECTED,
        /** Its run failed, or it had nothing to pass on. */
        FAILED,
        /** It was called off. */
        CANCELLED
    }

    /** Its place in the timeline, from 1. */
    int number();

    /** The step's name. */
    String step();

    /** What it is. */
    Role role();

    /** How many times the workflow has come to this step, from 1. */
    int round();

    /** Which try this is within the round, from 1. */
    int attempt();

    /** How it stands. */
    Outcome outcome();

    /** The reasons for its outcome; may be empty. */
    String detail();

    /** The agent's run, if it has an agent. */
    Optional<Run> run();

    /** What it made or passed on. Once accepted, that is what it added to the context. */
    Optional<Artifact> artifact();

    /** The approval that it asked for. Those of tool calls belong to its {@link #run}. */
    Optional<Approval> approval();

    /** The shared context as it left it. */
    JsonNode context();

    /** When the workflow came to it. */
    Instant startedAt();

    /** When it stopped being open. */
    Optional<Instant> finishedAt();
}
