package dev.watchpost.run.internal.alerting;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.internal.AgentTags;
import dev.watchpost.alert.internal.silence.SilenceRow;
import dev.watchpost.alert.internal.silence.SilenceTable;
import dev.watchpost.run.internal.owed.RunDependencies;
import dev.watchpost.run.internal.session.RunSession;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Knows on which subjects a run need not alert: people have been told, or have asked not to be. It only reads. */
public record AlertFilter(
        AlertingServices alerting, RunSession session, AgentDefinition agent, RunDependencies dependencies) {
    public static final String TOLD_ALREADY = "people have been told already";

    public Set<String> tagged(String tag, Collection<String> subjects) {
        String stored = storedTag(tag);
        return dependencies.call(RunDependencies.LEDGER, () -> alerting.tagged(session.run().tenant, stored, subjects));
    }

    /** For each of the subjects that a silence covers, the silence. */
    public Map<String, SilenceRow> silenced(String tag, Collection<String> subjects) {
        List<SilenceRow> silences = subjects.isEmpty() ? List.of() : silences();
        String whole = new AgentTags(agent).qualify(tag);
        Map<String, SilenceRow> covered = new LinkedHashMap<>();
        for (String subject : subjects) {
            SilenceRow.covering(silences, whole, subject).ifPresent(silence -> covered.put(subject, silence));
        }
        return covered;
    }

    List<SilenceRow> silences() {
        return alerting.storage().read(tx -> tx.table(SilenceTable.class).inForce(session.run().tenant, session.now()));
    }

    /** The tag as the ledger has it. */
    public String storedTag(String tag) {
        return new AgentTags(agent).stored(tag);
    }
}
