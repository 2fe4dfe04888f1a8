package dev.watchpost.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.error.InvalidInputException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AgentMemoryTest {
    private final AgentMemory memory =
            AgentMemory.of(MemoryStore.inMemory(), "acme", "auditor", InstantSource.fixed(Instant.EPOCH));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "/memories/a.md",
                "memories/notes/a.md",
                "/memories/notes/a",
                "/memories/notes/.md",
                "/memories/notes/a/b.md",
                "/memories/notes/../core/a.md",
                "/memories/notes/A.md",
                "/memories/notes/a.md\n",
                "/memories/skills/a.md"
            })
    void refusesAnyOtherPath(String path) {
        assertThat(create(path, "text").detail()).startsWith("A path is");
        assertThatThrownBy(() -> memory.view(path)).isInstanceOf(InvalidInputException.class);
        assertThat(memory.entries()).isEmpty();
    }

    @Test
    void anEntryIsCappedInBytesAfterItIsCleaned() {
        assertThat(create(note(1), "🚨".repeat(500)).applied()).isTrue();
        assertThat(memory.update("grow", note(1), text -> text + "x").detail()).contains("2001 bytes");
        assertThat(create(note(2), "\0".repeat(667)).applied()).isFalse();
        assertThat(memory.view(note(1))).contains("🚨".repeat(500));
    }

    @Test
    void theLeastRecentlyUsedNoteGivesWayEvenOnAStoppedClock() {
        create(core(0), "oldest, but core");
        IntStream.range(1, 100).forEach(i -> create(note(i), "text"));
        memory.view(note(1));

        assertThat(memory.update("use", note(2), text -> text).evicted()).isEmpty();
        assertThat(memory.rename("move", note(50), note(500)).evicted()).isEmpty();
        assertThat(create(note(100), "text").evicted()).contains(note(3));
        assertThat(create(core(1), "text").evicted()).contains(note(4));
        assertThat(memory.core()).hasSize(2);
        assertThat(memory.notePaths()).hasSize(98).doesNotContain(note(3), note(4));
    }

    @Test
    void aFullCoreRefusesAndSuggestsTheStalestEntryThatFreesEnough() {
        create(core(0), "x".repeat(10));
        IntStream.range(1, 5).forEach(i -> create(core(i), "x".repeat(1_990)));
        create(note(0), "x".repeat(100));

        MemoryResult refusal = memory.rename("promote", note(0), core(5));

        assertThat(refusal.applied()).isFalse();
        assertThat(refusal.suggestedEviction()).contains(core(1));
        assertThat(memory.notePaths()).containsExactly(note(0));
        assertThat(memory.update("fill", core(0), unused -> "x".repeat(40)).applied())
                .isTrue();
        assertThat(memory.update("overfill", core(0), unused -> "x".repeat(41)).applied())
                .isFalse();
    }

    @Test
    void coreEntriesAreNeverEvicted() {
        IntStream.range(0, 100).forEach(i -> create(core(i), "x"));

        assertThat(create(note(0), "x").suggestedEviction()).contains(core(0));
        assertThat(memory.core()).hasSize(100);
    }

    @Test
    void aRepeatGetsTheFirstResultWhetherItWasAppliedOrRefused() {
        MemoryResult refused = memory.delete("early", note(0));
        MemoryResult created = memory.create("create", note(0), "text");

        assertThat(memory.create("create", note(0), "text")).isEqualTo(created).matches(MemoryResult::applied);
        assertThat(memory.delete("early", note(0))).isEqualTo(refused);
        assertThat(memory.notePaths()).containsExactly(note(0));
    }

    @Test
    void anEditStartsAgainFromWhatAnotherRunWroteMeanwhile() {
        create(note(0), "a");

        memory.update("mine", note(0), text -> {
            if (text.equals("a")) {
                memory.update("theirs", note(0), theirs -> theirs + "b");
            }
            return text + "c";
        });

        assertThat(memory.view(note(0))).contains("abc");
    }

    private MemoryResult create(String path, String content) {
        return memory.create("create " + path, path, content);
    }

    private static String note(int number) {
        return AgentMemory.NOTES + number + ".md";
    }

    private static String core(int number) {
        return AgentMemory.CORE + number + ".md";
    }
}
