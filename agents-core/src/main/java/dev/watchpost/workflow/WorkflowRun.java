package dev.watchpost.workflow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.run.Run;
import java.util.List;

/** One run of a workflow, as it was when it was read. Hosts read these; they do not implement them. */
public interface WorkflowRun {
    /** Its status, reason and times. Its output is the last artifact, and its cost is that of its finished steps. */
    Run run();

    /** The version that it began with; the current one until it starts. */
    WorkflowDefinition definition();

    /** Everything that it has begun, in order. */
    List<StepRun> timeline();

    /** The shared context as it stands: the newest accepted payload of each kind. */
    JsonNode context();
}
