package dev.watchpost.skill;

import java.util.List;
import java.util.Optional;

/**
 * The skills that one run may read: those that its agent lists, or all if it lists none. Thread-safe. Hosts use this;
 * they do not implement it.
 */
public interface AgentSkills {
    /** The skills that apply, by name, with shadowed ones left out. This does not count as reading them. */
    List<SkillVersion> list();

    /**
     * The skill at {@code system/<name>} or {@code org/<name>}, whose version is recorded on the run. The second falls back
     * to the first.
     */
    Optional<SkillVersion> read(String path);
}
