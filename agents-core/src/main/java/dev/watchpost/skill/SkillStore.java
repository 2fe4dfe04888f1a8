package dev.watchpost.skill;

import java.util.List;

/**
 * Where skills' histories are kept. They only grow; seeding and shadowing sit above this. Implementations are thread-safe,
 * and the testkit's {@code SkillStoreContract} checks one. An owner is a tenant or {@link SkillVersion#SYSTEM}.
 */
public interface SkillStore {
    /** A store that lasts as long as the process. */
    static SkillStore inMemory() {
        return new InMemorySkillStore();
    }

    /** The newest version of each of the owner's skills, retired or not, in any order. */
    List<SkillVersion> latest(String owner);

    /** Every version of a skill, newest first; empty if there never was one. */
    List<SkillVersion> history(String owner, String name);

    /** Adds a version unless its skill has one with that number, atomically, and says whether it did. */
    boolean append(SkillVersion version);

    /** Removes all of a tenant's skills and their histories. */
    void forgetTenant(String tenant);
}
