package dev.watchpost.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.skill.Skill;
import dev.watchpost.skill.SkillStore;
import dev.watchpost.skill.SkillVersion;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What every {@link SkillStore} must do. Extend it, and give it your store. */
public abstract class SkillStoreContract {
    private static final Instant NOW = Instant.parse("2026-03-02T09:00:00.123Z");

    /** For subclasses. */
    protected SkillStoreContract() {}

    /** An empty store. Each test calls this once. */
    protected abstract SkillStore newStore();

    @Test
    void startsEmpty() {
        SkillStore store = newStore();

        assertThat(store.latest("acme")).isEmpty();
        assertThat(store.history("acme", "refunds")).isEmpty();
    }

    @Test
    void keepsEveryPartOfAVersion() {
        SkillStore store = newStore();
        Skill skill = Skill.of("rückgabe", "It's 100% \"é\" 🚨", "# Title\n\n    code\n" + "x".repeat(200_000))
                .withFile("references/a b.md", "first\nsecond")
                .withFile("scripts/run.sql", "");
        SkillVersion version = SkillVersion.of("acme", skill, 1, "O'Neil", NOW)
                .withRetired(true)
                .withSourceCommit("9fceb02");

        assertThat(store.append(version)).isTrue();

        assertThat(store.latest("acme")).containsExactly(version);
        assertThat(store.history("acme", "rückgabe")).containsExactly(version);
    }

    @Test
    void givesTheNewestOfEachSkillAndTheHistoryNewestFirst() {
        SkillStore store = newStore();
        IntStream.rangeClosed(1, 11).forEach(number -> store.append(version("acme", "refunds", number, "ana")));
        store.append(version("acme", "tone", 1, "ana"));

        assertThat(store.latest("acme"))
                .containsExactlyInAnyOrder(version("acme", "refunds", 11, "ana"), version("acme", "tone", 1, "ana"));
        assertThat(store.history("acme", "refunds"))
                .extracting(SkillVersion::version)
                .containsExactly(11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1);
    }

    @Test
    void refusesANumberThatIsTaken() {
        SkillStore store = newStore();
        store.append(version("acme", "refunds", 1, "ana"));

        assertThat(store.append(version("acme", "refunds", 1, "bo"))).isFalse();
        assertThat(store.history("acme", "refunds")).containsExactly(version("acme", "refunds", 1, "ana"));
    }

    @Test
    void letsOneOfManyAddAVersion() throws Exception {
        SkillStore store = newStore();

        List<Boolean> added = Race.run(8, number -> store.append(version("acme", "refunds", 1, "author " + number)));

        assertThat(added).containsOnlyOnce(true);
        assertThat(store.history("acme", "refunds"))
                .extracting(SkillVersion::author)
                .containsExactly("author " + added.indexOf(true));
    }

    @Test
    void keepsOwnersApartAndForgetsOnlyTheOne() {
        SkillStore store = newStore();
        List<String> others = List.of(SkillVersion.SYSTEM, "Acme", "acme2", "system");
        others.forEach(owner -> store.append(version(owner, "refunds", 1, "ana")));
        assertThat(store.append(version("acme", "refunds", 1, "bo"))).isTrue();

        store.forgetTenant("acme");

        assertThat(store.latest("acme")).isEmpty();
        assertThat(store.history("acme", "refunds")).isEmpty();
        others.forEach(owner -> assertThat(store.latest(owner)).containsExactly(version(owner, "refunds", 1, "ana")));
    }

    private static SkillVersion version(String owner, String name, int number, String author) {
        return SkillVersion.of(owner, Skill.of(name, "About " + name, "Text " + number), number, author, NOW);
    }
}
