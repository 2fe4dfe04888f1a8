package dev.watchpost.skill;

import dev.watchpost.error.ConflictException;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import java.util.List;
import java.util.Optional;

/**
 * One tenant's skills, for its operators. A path is {@code system/<name>} or {@code org/<name>}. A change applies on every
 * node from its next run. Thread-safe. Hosts use this; they do not implement it.
 */
public interface Skills {
    /** A version that was stored. */
    interface Saved {
        /** The version that is now current. */
        SkillVersion version();

        /** What to show to whoever saved it, such as that it now shadows a system skill. */
        List<String> warnings();
    }

    /** The current version of each skill, by name. A system skill that is shadowed follows the tenant's own. */
    List<SkillVersion> list();

    /** The last version of each of the tenant's own skills that is retired, by name. */
    List<SkillVersion> retired();

    /** The current version at a path. If the tenant has no skill of the name, {@code org/<name>} gives the system's. */
    Optional<SkillVersion> find(String path);

    /** Every version at exactly this path, newest first, retirements included. */
    List<SkillVersion> history(String path);

    /**
     * Stores the next version of the tenant's own skill, unless the content is the same.
     *
     * @param expectedVersion the version that was edited, or 0 if the tenant has no such skill now
     * @throws ConflictException if that is not the current version
     * @throws InvalidInputException if the tenant would have more than 200 skills
     */
    Saved save(Skill skill, int expectedVersion, String author);

    /**
     * Withdraws the tenant's own skill. Its history stays, and a system skill of its name applies again.
     *
     * @throws NotFoundException if the tenant has none with this name
     */
    void retire(String name, String author);
}
