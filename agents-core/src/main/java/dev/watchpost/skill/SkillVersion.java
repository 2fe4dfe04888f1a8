package dev.watchpost.skill;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One entry in a skill's history. Immutable, and equal by content. A {@link SkillStore} keeps every part of it. */
public final class SkillVersion {
    /** The owner of the skills that every tenant has. No tenant has this id. */
    public static final String SYSTEM = "";

    private final String owner;
    private final Skill skill;
    private final int version;
    private final boolean retired;
    private final String author;
    private final String sourceCommit;
    private final Instant createdAt;

    private SkillVersion(
            String owner,
            Skill skill,
            int version,
            boolean retired,
            String author,
            String sourceCommit,
            Instant createdAt) {
        this.owner = owner;
        this.skill = skill;
        this.version = version;
        this.retired = retired;
        this.author = author;
        this.sourceCommit = sourceCommit;
        this.createdAt = createdAt;
    }

    /** An entry that is not retired, and comes from no commit. */
    public static SkillVersion of(String owner, Skill skill, int version, String author, Instant createdAt) {
        return new SkillVersion(owner, skill, version, false, author, "", createdAt);
    }

    /** This entry, {@link #retired} or not. */
    public SkillVersion withRetired(boolean retired) {
        return new SkillVersion(owner, skill, version, retired, author, sourceCommit, createdAt);
    }

    /** This entry with a {@link #sourceCommit}. */
    public SkillVersion withSourceCommit(String commit) {
        return new SkillVersion(owner, skill, version, retired, author, commit, createdAt);
    }

    /** The tenant, or {@link #SYSTEM}. */
    public String owner() {
        return owner;
    }

    /** The content. */
    public Skill skill() {
        return skill;
    }

    /** From 1, with no gaps. */
    public int version() {
        return version;
    }

    /** Whether this entry withdraws the skill; it repeats the content that was withdrawn. */
    public boolean retired() {
        return retired;
    }

    /** Who saved it. */
    public String author() {
        return author;
    }

    /** The commit that it was seeded from; may be empty. */
    public String sourceCommit() {
        return sourceCommit;
    }

    /** When it was saved. */
    public Instant createdAt() {
        return createdAt;
    }

    /** {@code system/<name>}, or {@code org/<name>} for a tenant's own. */
    public String path() {
        return (owner.equals(SYSTEM) ? "system/" : "org/") + skill.name();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SkillVersion that && parts().equals(that.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    @Override
    public String toString() {
        return "SkillVersion" + parts();
    }

    private List<Object> parts() {
        return List.of(owner, skill, version, retired, author, sourceCommit, createdAt);
    }
}
