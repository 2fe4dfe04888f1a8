package dev.watchpost.skill;

import java.time.Instant;

/**
 * One entry in a skill's history.
 *
 * @param owner the tenant, or {@link #SYSTEM}
 * @param version from 1, with no gaps
 * @param retired whether this entry withdraws the skill; it repeats the content that was withdrawn
 * @param sourceCommit the commit that it was seeded from; may be empty
 */
public record SkillVersion(
        String owner,
        Skill skill,
        int version,
        boolean retired,
        String author,
        String sourceCommit,
        Instant createdAt) {

    /** The owner of the skills that every tenant has. No tenant has this id. */
    public static final String SYSTEM = "";

    /** {@code system/<name>}, or {@code org/<name>} for a tenant's own. */
    public String path() {
        return (owner.equals(SYSTEM) ? "system/" : "org/") + skill.name();
    }
}
