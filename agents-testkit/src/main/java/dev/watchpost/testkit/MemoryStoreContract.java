package dev.watchpost.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.memory.AgentMemory;
import dev.watchpost.memory.MemoryChange;
import dev.watchpost.memory.MemoryEntry;
import dev.watchpost.memory.MemoryKey;
import dev.watchpost.memory.MemorySnapshot;
import dev.watchpost.memory.MemoryStore;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What every {@link MemoryStore} must do. Extend it in your own tests. */
public abstract class MemoryStoreContract {
    private static final Instant NOW = Instant.parse("2026-03-02T09:00:00.123Z");
    private static final MemoryKey KEY = new MemoryKey("acme", "auditor");
    private static final String A = "/memories/notes/a.md";
    private static final String B = "/memories/notes/b.md";
    private static final String C = "/memories/core/c.md";

    /** For subclasses. */
    protected MemoryStoreContract() {}

    /** An empty store. Each test calls this once. */
    protected abstract MemoryStore newStore();

    @Test
    void startsEmptyAtRevisionZero() {
        assertThat(newStore().read(KEY)).isEqualTo(new MemorySnapshot(0, List.of()));
    }

    @Test
    void addsReplacesAndDeletesInOneChange() {
        MemoryStore store = newStore();
        store.apply(KEY, writing("first", 0, Map.of(A, "a", B, "b")));
        long revision = store.read(KEY).revision();
        Instant later = NOW.plusMillis(1);
        String text = " it's 100% é 🚨\r\n";

        assertThat(store.apply(
                        KEY,
                        MemoryChange.of("second", revision, later, "ok")
                                .withWrites(Map.of(A, text, C, ""))
                                .withDeletions(Set.of(B))))
                .contains("ok");

        assertThat(store.read(KEY).revision()).isGreaterThan(revision);
        assertThat(store.read(KEY).entries())
                .containsExactly(new MemoryEntry(C, "", later), new MemoryEntry(A, text, later));
    }

    @Test
    void aChangeFromAnotherRevisionLeavesNoTrace() {
        MemoryStore store = newStore();
        assertThat(store.apply(KEY, writing("early", 7, Map.of(B, "b")))).isEmpty();
        store.apply(KEY, writing("first", 0, Map.of(A, "a")));
        MemorySnapshot before = store.read(KEY);

        assertThat(store.apply(
                        KEY,
                        MemoryChange.of("late", 0, NOW, "lost")
                                .withWrites(Map.of(B, "b"))
                                .withDeletions(Set.of(A))))
                .isEmpty();

        assertThat(store.read(KEY)).isEqualTo(before);
        assertThat(store.apply(KEY, writing("late", before.revision(), Map.of(B, "b"))))
                .contains("outcome of late");
    }

    @Test
    void aRepeatedOperationGetsItsFirstOutcomeAtAnyRevision() {
        MemoryStore store = newStore();
        store.apply(KEY, writing("write", 0, Map.of(A, "a")));
        store.apply(KEY, writing("refusal", store.read(KEY).revision(), Map.of()));
        Instant weeksLater = NOW.plus(MemoryStore.OPERATION_RETENTION);
        store.apply(KEY, MemoryChange.of("other", store.read(KEY).revision(), weeksLater, ""));
        MemorySnapshot before = store.read(KEY);

        for (String operation : List.of("write", "refusal")) {
            for (long revision : List.of(0L, before.revision())) {
                MemoryChange repeat = MemoryChange.of(operation, revision, weeksLater, "new")
                        .withWrites(Map.of(B, "b"))
                        .withDeletions(Set.of(A));
                assertThat(store.apply(KEY, repeat)).contains("outcome of " + operation);
            }
        }
        assertThat(store.read(KEY)).isEqualTo(before);
    }

    @Test
    void theRevisionOutlivesTheLastEntry() {
        MemoryStore store = newStore();
        store.apply(KEY, writing("write", 0, Map.of(A, "a")));
        store.apply(
                KEY,
                MemoryChange.of("delete", store.read(KEY).revision(), NOW, "").withDeletions(Set.of(A)));

        assertThat(store.apply(KEY, writing("stale", 0, Map.of(B, "b")))).isEmpty();
    }

    @Test
    void aTouchMovesOneLastUseForwardAndNothingElse() {
        MemoryStore store = newStore();
        store.touch(KEY, A, NOW);
        store.apply(KEY, writing("write", 0, Map.of(A, "a", B, "b")));
        long revision = store.read(KEY).revision();

        store.touch(KEY, A, NOW.plusMillis(2));
        store.touch(KEY, A, NOW.plusMillis(1));
        store.touch(KEY, C, NOW.plusMillis(3));

        assertThat(store.read(KEY))
                .isEqualTo(new MemorySnapshot(
                        revision, List.of(new MemoryEntry(A, "a", NOW.plusMillis(2)), new MemoryEntry(B, "b", NOW))));
    }

    @Test
    void tenantsAndAgentsShareNothingAndATenantIsForgottenWhole() {
        MemoryStore store = newStore();
        MemoryKey sibling = new MemoryKey("acme", "watcher");
        MemoryKey stranger = new MemoryKey("globex", "auditor");
        for (MemoryKey key : List.of(KEY, sibling, stranger)) {
            store.apply(key, writing("same", 0, Map.of(A, key.toString())));
            assertThat(store.read(key).entries()).containsExactly(new MemoryEntry(A, key.toString(), NOW));
        }

        store.forgetTenant("acme");

        assertThat(store.read(KEY).entries()).isEmpty();
        assertThat(store.read(sibling).entries()).isEmpty();
        assertThat(store.read(stranger).entries()).hasSize(1);
        MemoryChange again = MemoryChange.of("same", store.read(KEY).revision(), NOW, "afresh");
        assertThat(store.apply(KEY, again)).contains("afresh");
    }

    @Test
    void ofChangesThatRaceFromOneRevisionExactlyOneIsApplied() throws Exception {
        MemoryStore store = newStore();
        for (int round = 0; round < 10; round++) {
            long revision = store.read(KEY).revision();

            List<Optional<String>> outcomes = Race.run(6, number -> {
                String operation = revision + "-" + number;
                return store.apply(KEY, writing(operation, revision, Map.of(A, operation, B, operation)));
            });

            List<String> applied = outcomes.stream().flatMap(Optional::stream).toList();
            assertThat(applied).hasSize(1);
            assertThat(store.read(KEY).entries())
                    .extracting(entry -> "outcome of " + entry.content())
                    .containsExactly(applied.get(0), applied.get(0));
        }
    }

    @Test
    void racingAppendsAreEachKeptOnceThoughEachIsMadeTwice() throws Exception {
        AgentMemory memory = AgentMemory.of(newStore(), "acme", "auditor", InstantSource.fixed(NOW));
        memory.create("create", A, "");

        List<Boolean> applied = Race.run(
                6,
                number -> IntStream.range(0, 10)
                        .mapToObj(round -> number / 2 + "-" + round)
                        .allMatch(line -> memory.update(line, A, content -> content + line + "\n")
                                .applied()));

        assertThat(applied).containsOnly(true);
        assertThat(memory.view(A).orElseThrow().lines()).hasSize(30).doesNotHaveDuplicates();
    }

    private static MemoryChange writing(String operation, long revision, Map<String, String> writes) {
        return MemoryChange.of(operation, revision, NOW, "outcome of " + operation)
                .withWrites(writes);
    }
}
