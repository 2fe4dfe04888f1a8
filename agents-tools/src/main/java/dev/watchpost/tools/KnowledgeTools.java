package dev.watchpost.tools;

import static java.util.Objects.requireNonNull;

import dev.watchpost.skill.Skill;
import dev.watchpost.skill.SkillSet;
import dev.watchpost.skill.internal.SkillFile;
import dev.watchpost.tool.Tool;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The tool with which an agent reads skills, and the skills that come with Watchpost. */
public final class KnowledgeTools {
    private static final List<String> BUILT_IN = List.of("reporting", "slack-formatting", "sql-conventions");

    private KnowledgeTools() {}

    /** {@code knowledge}, which views, lists and searches {@code system/}, {@code org/} and the agent's memory as {@code agent/}. */
    public static Tool create() {
        return KnowledgeTool.create();
    }

    /** {@code reporting}, {@code slack-formatting} and {@code sql-conventions}, for the runtime's builder. */
    public static SkillSet systemSkills() {
        return SkillSet.of(BUILT_IN.stream().map(KnowledgeTools::builtIn).toArray(Skill[]::new));
    }

    private static Skill builtIn(String name) {
        try (InputStream file =
                requireNonNull(KnowledgeTools.class.getResourceAsStream("skills/" + name + "/SKILL.md"))) {
            return SkillFile.parse(name, new String(file.readAllBytes(), StandardCharsets.UTF_8), warning -> {
                throw new IllegalStateException(warning.toString());
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
