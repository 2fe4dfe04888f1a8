package dev.watchpost.skill.internal;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.skill.Skill;
import dev.watchpost.skill.SkillSet;
import dev.watchpost.skill.SkillStore;
import dev.watchpost.skill.SkillVersion;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the store's system skills those of the host's sets. Nodes may do so at once: each version is added by one. */
public record Seeding(SkillStore store, InstantSource clock, List<SkillSet> sets) {
    private static final Logger LOG = LoggerFactory.getLogger(Seeding.class);
    private static final String AUTHOR = "deploy";

    public Seeding {
        Set<String> names = new HashSet<>();
        sets.stream().flatMap(set -> set.skills().stream()).forEach(skill -> {
            if (!names.add(skill.name())) {
                throw new InvalidInputException("skills", "two are named '" + skill.name() + "'");
            }
        });
    }

    /** A node that was given no set leaves the store alone, since it may be one that only publishes or reads. */
    public void run() {
        if (sets.isEmpty()) {
            return;
        }
        Map<String, SkillVersion> unmatched = new HashMap<>();
        store.latest(SkillVersion.SYSTEM)
                .forEach(stored -> unmatched.put(stored.skill().name(), stored));
        for (SkillSet set : sets) {
            set.warnings().forEach(warning -> LOG.warn("Skill {}", warning));
            for (Skill skill : set.skills()) {
                SkillVersion stored = unmatched.remove(skill.name());
                if (stored == null || stored.retired() || !stored.skill().equals(skill)) {
                    append(skill, stored == null ? 1 : stored.version() + 1, false, set.sourceCommit());
                }
            }
        }
        if (sets.stream().allMatch(SkillSet::isComplete)) {
            String commit = sets.stream()
                    .map(SkillSet::sourceCommit)
                    .filter(text -> !text.isEmpty())
                    .findFirst()
                    .orElse("");
            unmatched.values().stream()
                    .filter(stored -> !stored.retired())
                    .forEach(stored -> append(stored.skill(), stored.version() + 1, true, commit));
        }
    }

    private void append(Skill skill, int version, boolean retired, String commit) {
        store.append(SkillVersion.of(SkillVersion.SYSTEM, skill, version, AUTHOR, clock.instant())
                .withRetired(retired)
                .withSourceCommit(commit));
    }
}
