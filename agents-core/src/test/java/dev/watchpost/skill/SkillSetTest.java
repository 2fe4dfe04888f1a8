package dev.watchpost.skill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SkillSetTest {
    private static final String CLEAN =
            "---\nname: refunds\ndescription: When a refund is due.\n---\n# Refunds\n\nWithin 30 days.\n";
    private static final Skill REFUNDS = Skill.of("refunds", "When a refund is due.", "# Refunds\n\nWithin 30 days.");

    @TempDir
    Path root;

    static Stream<String> sameSkill() {
        return Stream.of(
                CLEAN,
                "\uFEFF" + CLEAN.replace("\n", "\r\n"),
                "\n" + CLEAN.replace("\n", "  \n"),
                CLEAN.replace("description: When a", "Description: When\n  a"),
                CLEAN.replace("description: When a", "description:\n  When a"),
                CLEAN.replace("description: When a", "description: >-\n  When\n  a"),
                CLEAN.replace("When a refund is due.", "\"When a refund is due.\""),
                CLEAN.replace(
                        "name:",
                        "license: Terms: see LICENSE\nallowed-tools: Bash(git:*) Read\nmetadata:\n  version: \"1.0\"\nother: 1\nname:"));
    }

    @ParameterizedTest
    @MethodSource("sameSkill")
    void readsAFileAsPeopleSaveIt(String text) throws IOException {
        write("refunds/SKILL.md", text);

        SkillSet set = SkillSet.load(root);

        assertThat(set.warnings()).isEmpty();
        assertThat(set.skills()).containsExactly(REFUNDS);
        assertThat(SkillSet.load(root.resolve("refunds")).skills()).containsExactly(REFUNDS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Use when: the customer's card fails",
                "Posts to #alerts for $5",
                "[beta] refunds:",
                "*Always* read \\ this"
            })
    void takesAnUnquotedDescriptionAsItIsTyped(String description) throws IOException {
        write(
                "refunds/SKILL.md",
                "---\nname: refunds\ndescription: " + description + "\n---\ndescription: in the body");

        assertThat(SkillSet.load(root).skills())
                .containsExactly(Skill.of("refunds", description, "description: in the body"));
    }

    @Test
    void mendsNamesAndLongDescriptionsWithAWarning() throws IOException {
        write("a/skill.md", "---\ndescription: x\n---\n");
        write("b/SKILL.md", "---\nname: PDF  Forms_\ndescription: x\n---\n");
        write("c/SKILL.md", "---\nname: other\ndescription: " + "x".repeat(2000) + "\n---\n");

        SkillSet set = SkillSet.load(root);

        assertThat(set.skills()).extracting(Skill::name).containsExactly("a", "pdf-forms", "other");
        assertThat(set.warnings())
                .extracting(Problem::where)
                .containsExactly("a/SKILL.md", "b/SKILL.md", "c/SKILL.md", "c/SKILL.md");
        assertThat(set.isComplete()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "# No front matter",
                "---\nname: bad\n---\n",
                "---\nname: bad\ndescription:\n---\n",
                "---\nname: [bad\ndescription: x\n---\n"
            })
    void skipsOnlyTheSkillThatCannotBeRead(String text) throws IOException {
        write("bad/SKILL.md", text);
        write("refunds/SKILL.md", CLEAN);

        SkillSet set = SkillSet.load(root);

        assertThat(set.skills()).containsExactly(REFUNDS);
        assertThat(set.warnings())
                .singleElement()
                .asString()
                .startsWith("bad/SKILL.md")
                .endsWith("(the skill is skipped)");
        assertThat(set.isComplete()).isFalse();
    }

    @Test
    void takesTheTextFilesInsideTheFolder() throws IOException {
        write("skills/refunds/SKILL.md", CLEAN);
        write("skills/refunds/references/eu.md", "14 days\r\n");
        write("skills/refunds/.env", "hidden");
        write("outside.txt", "not the skill's");
        Files.write(root.resolve("skills/refunds/logo.png"), new byte[] {(byte) 0x89, 'P'});
        Files.createSymbolicLink(root.resolve("skills/refunds/notes.txt"), root.resolve("outside.txt"));

        SkillSet set = SkillSet.load(root.resolve("skills"));

        assertThat(set.skills()).containsExactly(REFUNDS.withFile("references/eu.md", "14 days"));
        assertThat(set.warnings()).extracting(Problem::where).containsExactly("refunds/logo.png", "refunds/notes.txt");
    }

    @Test
    void refusesAFolderWithNoSkillsSinceSeedingItWouldRetireThemAll() throws IOException {
        write("notes/README.md", "nothing");

        assertThatThrownBy(() -> SkillSet.load(root)).hasMessageContaining("has no skills");
        assertThatThrownBy(() -> SkillSet.load(root.resolve("absent"))).hasMessageContaining("no such folder");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Refunds", "a--b", "-a", "a-", "a_b", "org/a", "a b"})
    void refusesABadNameInCode(String name) {
        assertThatThrownBy(() -> Skill.of(name, "x", "")).isInstanceOf(InvalidInputException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/a", "../a", "a/../b", "a//b", "a/", "a\\b"})
    void refusesAFilePathThatIsNotPlain(String path) {
        assertThatThrownBy(() -> REFUNDS.withFile(path, "x")).isInstanceOf(InvalidInputException.class);
    }

    private void write(String path, String text) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        Files.writeString(root.resolve(path), text);
    }
}
