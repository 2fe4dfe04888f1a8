package dev.watchpost.workflow.internal;

import dev.watchpost.run.internal.queue.RunRow;
import java.util.List;

/** The timelines of workflows' runs. They change only under the tenant's lock on runs. */
public interface TimelineTable {
    /** Adds the entry, or saves what has changed in it. */
    void save(RunRow workflowRun, TimelineRow entry);

    List<TimelineRow> of(RunRow workflowRun);
}
