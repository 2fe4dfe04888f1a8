package dev.watchpost.agent;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.document.DefinitionFiles;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.internal.document.FrontMatter;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Reads agents from Markdown files: the settings are YAML front matter, and the body is the instructions. Reading stops
 * after 100 problems, and a YAML syntax error ends the reading of its own file.
 */
public final class AgentFiles {
    private static final Pattern MARKDOWN = Pattern.compile("(?i)\\.md$");

    private AgentFiles() {}

    /**
     * The agents of one file or folder, on any file system, sorted by slug. In a folder, every {@code *.md} file is an
     * agent, except {@code README.md}, hidden files and what is in subfolders.
     *
     * @throws InvalidInputException with every problem of every file, or if there is no agent file at all
     */
    public static List<AgentDefinition> load(Path folderOrFile) {
        return DefinitionFiles.load(
                folderOrFile, "agent files (*.md)", AgentFiles::isAgentFile, AgentFiles::parse, AgentDefinition::slug);
    }

    /**
     * The agent in one file's text.
     *
     * @param fileName for messages and, unless the file has an {@code id}, for the slug
     * @throws InvalidInputException with every problem and its line
     */
    public static AgentDefinition parse(String fileName, String text) {
        FrontMatter file = FrontMatter.split(fileName, text);
        return file.header().read(root -> {
            Fields fields = root.fields();
            AgentDefinition agent = new AgentDefinition(
                    DefinitionFiles.slug(fields.get("id"), fileName, MARKDOWN), fields, file.body());
            if (fields.has("instructions")) {
                fields.get("instructions").problem("belong below the front matter, as the body of the file");
            } else if (agent.usesModel() && file.body().isEmpty()) {
                root.problem("the model has no instructions; write them below the front matter");
            }
            return agent;
        });
    }

    private static boolean isAgentFile(String name) {
        return MARKDOWN.matcher(name).find() && !name.equalsIgnoreCase("README.md");
    }
}
