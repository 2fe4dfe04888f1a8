package dev.watchpost.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.AgentRuntime;
import dev.watchpost.error.ConflictException;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.memory.MemoryStore;
import dev.watchpost.skill.Skill;
import dev.watchpost.store.Query;
import java.util.List;
import org.junit.jupiter.api.Test;

class AuditTest extends OnBothDatabases {
    private static final String NOTE = "/memories/notes/a.md";

    private AgentRuntime start() {
        return test.start(builder -> builder.agents(inJava(agent("watcher", ""), context -> "")));
    }

    private List<String> audit() {
        return test.runtime().operations().audit(Query.all()).items().stream()
                .map(entry -> entry.author() + " " + entry.action())
                .toList();
    }

    @Test
    void changesThroughTheJavaApiAreRecordedWithTheirAuthorsAndRefusedOnesAreNot() {
        AgentRuntime runtime = start();
        runtime.agents().pause("watcher");
        runtime.actingAs("ann").agents().resume("watcher");
        runtime.actingAs("ann").runs().cancel(runtime.run("watcher"), "bob");
        runtime.actingAs("ann").memory("watcher").create("one", NOTE, "Hello");
        runtime.memory("watcher").create("two", NOTE, "The path is taken");
        runtime.skills().save(Skill.of("tone", "Tone.", "Be kind."), 0, "cy");
        runtime.forgetTags(7);
        assertThatThrownBy(() -> runtime.agents().save(agent("watcher", ""), 9, "bob"))
                .isInstanceOf(ConflictException.class);

        assertThat(audit())
                .containsExactly(
                        "host forgot tags",
                        "cy wrote skill",
                        "ann wrote memory",
                        "bob cancelled run",
                        "host started run",
                        "ann resumed agent",
                        "host paused agent",
                        "deploy deployed agent");
    }

    @Test
    void aChangeThatCannotBeRecordedIsNotMade() {
        AgentRuntime runtime = start();
        place.column("ALTER TABLE wp_audit RENAME COLUMN author TO away");
        try {
            List<Runnable> changes = List.of(
                    () -> runtime.agents().pause("watcher"),
                    () -> runtime.memory("watcher").create("one", NOTE, "Hello"),
                    () -> runtime.skills().save(Skill.of("tone", "Tone.", "Be kind."), 0, "cy"));
            changes.forEach(change -> assertThatThrownBy(change::run).isInstanceOf(StoreUnavailableException.class));
        } finally {
            place.column("ALTER TABLE wp_audit RENAME COLUMN away TO author");
        }

        assertThat(runtime.agents().isPausedByOperator("watcher")).isFalse();
        assertThat(runtime.memory("watcher").entries()).isEmpty();
        assertThat(runtime.skills().list()).isEmpty();
    }

    @Test
    void aChangeToTheHostsOwnMemoryStoreIsRecordedToo() {
        test.start(builder -> builder.memoryStore(MemoryStore.inMemory()))
                .memory("watcher")
                .create("one", NOTE, "Hello");

        assertThat(audit()).containsExactly("host wrote memory");
    }
}
