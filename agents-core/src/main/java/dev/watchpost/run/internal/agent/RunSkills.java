package dev.watchpost.run.internal.agent;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.model.PromptSection;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.run.internal.session.RunSession;
import dev.watchpost.skill.AgentSkills;
import dev.watchpost.skill.SkillStore;
import dev.watchpost.skill.SkillVersion;
import dev.watchpost.skill.internal.Shelf;
import dev.watchpost.skill.internal.ShelfReader;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A run's skills: what its prompt says of them, and the record of those that it reads. */
final class RunSkills {
    /** The tool through which a model reads skills. An agent without it is not told of any. */
    static final String TOOL = "knowledge";

    private static final Logger LOG = LoggerFactory.getLogger(RunSkills.class);

    private final RunSession session;
    private final AgentDefinition agent;
    private final AgentSkills skills;
    private final Set<String> read;

    RunSkills(SkillStore store, RunSession session, AgentDefinition agent) {
        this.session = session;
        this.agent = agent;
        this.read = new LinkedHashSet<>(session.run().skillsRead);
        this.skills =
                new ShelfReader(() -> Shelf.of(store, session.run().tenant).limitedTo(agent.skills()), this::record);
    }

    AgentSkills skills() {
        return skills;
    }

    Optional<PromptSection> promptSection() {
        if (!agent.tools().contains(TOOL)) {
            return Optional.empty();
        }
        List<String> lines = new ArrayList<>();
        List<String> missing = new ArrayList<>(agent.skills());
        for (SkillVersion version : skills.list()) {
            lines.add("- " + version.path() + ": " + version.skill().description());
            missing.remove(version.skill().name());
        }
        if (!missing.isEmpty()) {
            // Not a failure: retiring a skill must not stop an agent's alerts.
            LOG.warn(
                    "Agent {} lists skills that tenant {} does not have: {}",
                    agent.slug(),
                    session.run().tenant,
                    missing);
            lines.add("These skills are missing, so work without them and say so in your account: "
                    + String.join(", ", missing));
        }
        return lines.isEmpty()
                ? Optional.empty()
                : Optional.of(new PromptSection(
                        "skills",
                        "## Skills\nBefore work that one of these covers, view it with the " + TOOL + " tool.\n"
                                + String.join("\n", lines),
                        true));
    }

    private synchronized void record(SkillVersion version) {
        if (read.add(version.path() + "@" + version.version())) {
            RunRow run = session.run();
            session.change(tx -> tx.table(RunTable.class).saveSkillsRead(run.tenant, run.id, List.copyOf(read)));
        }
    }
}
