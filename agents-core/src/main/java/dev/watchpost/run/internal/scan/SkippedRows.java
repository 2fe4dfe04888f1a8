package dev.watchpost.run.internal.scan;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.internal.AgentTags;
import dev.watchpost.alert.internal.silence.SilenceRow;
import dev.watchpost.run.internal.session.RunSession;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Why a scan left rows out, for the trail. A backlog can be any size, so only the first are noted. */
final class SkippedRows {
    private static final int MAX_NOTED = 1_000;

    private final RunSession session;
    private final AgentTags tags;
    private final List<TrailRow> entries = new ArrayList<>();

    SkippedRows(RunSession session, AgentDefinition agent) {
        this.session = session;
        this.tags = new AgentTags(agent);
    }

    void note(String subject, String flag, TrailEntry.Outcome why, String detail) {
        if (entries.size() < MAX_NOTED) {
            entries.add(TrailRow.of(session.now(), why, detail)
                    .by(session.run().agent, session.run().id)
                    .about(subject, tags.qualify(flag)));
        }
    }

    /** Takes the silenced subjects out of the set. */
    void dropSilenced(String flag, Map<String, SilenceRow> silenced, Set<String> subjects) {
        silenced.forEach((subject, silence) -> note(subject, flag, TrailEntry.Outcome.SILENCED, silence.describe()));
        subjects.removeAll(silenced.keySet());
    }

    List<TrailRow> entries() {
        return List.copyOf(entries);
    }
}
