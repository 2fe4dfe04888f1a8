package dev.watchpost.skill;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.Problem;
import dev.watchpost.skill.internal.SkillFolders;
import java.nio.file.Path;
import java.util.List;

/** System skills, for a runtime to seed. Immutable. */
public final class SkillSet {
    private final List<Skill> skills;
    private final List<Problem> warnings;
    private final boolean complete;
    private final String sourceCommit;

    private SkillSet(List<Skill> skills, List<Problem> warnings, boolean complete, String sourceCommit) {
        this.skills = List.copyOf(skills);
        this.warnings = List.copyOf(warnings);
        this.complete = complete;
        this.sourceCommit = sourceCommit;
    }

    /** These skills. */
    public static SkillSet of(Skill... skills) {
        return new SkillSet(List.of(skills), List.of(), true, "");
    }

    /**
     * The skills in the subfolders of a folder, or the one in the folder itself, on any file system. Each is a {@code
     * SKILL.md} and the text files beside it. One that has no description or cannot be parsed is skipped, with a warning.
     *
     * <p>A byte-order mark, CRLF, {@code skill.md} and an unquoted colon or {@code #} in the description are read as
     * meant. A skill with no name takes its folder's, and one like {@code PDF Forms} becomes {@code pdf-forms}. Hidden
     * files are left out. Two skills of one name are an error.
     *
     * @throws InvalidInputException if the folder cannot be read, or holds no {@code SKILL.md} at all
     */
    public static SkillSet load(Path folder) {
        SkillFolders found = SkillFolders.read(folder);
        return new SkillSet(found.skills(), found.warnings(), found.isComplete(), "");
    }

    /** This set, with the commit to record on each version that seeding adds. A new commit alone adds none. */
    public SkillSet withSourceCommit(String commit) {
        return new SkillSet(skills, warnings, complete, commit);
    }

    /** The skills. */
    public List<Skill> skills() {
        return skills;
    }

    /** What loading skipped or mended. A runtime logs these as it starts; a build can assert that there are none. */
    public List<Problem> warnings() {
        return warnings;
    }

    /** Whether no skill was skipped. If one was, seeding retires nothing, so that a typo withdraws no skill. */
    public boolean isComplete() {
        return complete;
    }

    /** The commit that the skills come from; may be empty. */
    public String sourceCommit() {
        return sourceCommit;
    }
}
