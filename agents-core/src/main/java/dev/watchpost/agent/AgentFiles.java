package dev.watchpost.agent;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.Problem;
import dev.watchpost.internal.Fields;
import dev.watchpost.internal.FrontMatter;
import dev.watchpost.internal.Slugs;
import dev.watchpost.internal.TextFiles;
import dev.watchpost.internal.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads agents from Markdown files: the settings are YAML front matter, and the body is the instructions. */
public final class AgentFiles {
    private static final String EXTENSION = ".md";

    private AgentFiles() {}

    /**
     * The agents of one file or folder, on any file system, sorted by slug. In a folder, every {@code *.md} file is an
     * agent, except {@code README.md}, hidden files and what is in subfolders.
     *
     * @throws InvalidInputException with every problem of every file, or if there is no agent file at all
     */
    public static List<AgentDefinition> load(Path folderOrFile) {
        Map<String, AgentDefinition> bySlug = new TreeMap<>();
        Map<String, String> fileOfSlug = new HashMap<>();
        List<Problem> problems = new ArrayList<>();
        for (Path file : agentFiles(folderOrFile)) {
            try {
                AgentDefinition agent = parse(nameOf(file), TextFiles.read(file));
                bySlug.put(agent.slug(), agent);
                String first = fileOfSlug.putIfAbsent(agent.slug(), nameOf(file));
                if (first != null) {
                    problems.add(new Problem(nameOf(file), "the id '" + agent.slug() + "' is also that of " + first));
                }
            } catch (InvalidInputException e) {
                problems.addAll(e.problems());
            }
        }
        if (!problems.isEmpty()) {
            throw new InvalidInputException(problems);
        }
        return List.copyOf(bySlug.values());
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
            AgentDefinition agent = new AgentDefinition(slug(fields.get("id"), fileName), fields, file.body());
            if (fields.has("instructions")) {
                fields.get("instructions").problem("belong below the front matter, as the body of the file");
            } else if (agent.usesModel() && file.body().isEmpty()) {
                root.problem("the model has no instructions; write them below the front matter");
            }
            return agent;
        });
    }

    private static String slug(Value id, String fileName) {
        String name = fileName.substring(Math.max(fileName.lastIndexOf('/'), fileName.lastIndexOf('\\')) + 1);
        String stem = isMarkdown(name) ? name.substring(0, name.length() - EXTENSION.length()) : name;
        Optional<String> given = id.text();
        String slug = given.orElse(stem);
        try {
            Slugs.checked("id", slug);
        } catch (InvalidInputException e) {
            String cause = e.problems().get(0).message();
            id.problem(given.isPresent() ? cause : "is missing, and to stand in for it the file's name " + cause);
        }
        return slug;
    }

    private static List<Path> agentFiles(Path path) {
        if (!Files.exists(path)) {
            throw new InvalidInputException(path.toAbsolutePath().toString(), "there is no such file or folder");
        }
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        try (Stream<Path> entries = Files.list(path)) {
            List<Path> files = entries.filter(AgentFiles::isAgentFile).sorted().toList();
            if (files.isEmpty()) {
                throw new InvalidInputException(path.toString(), "has no agent files (*.md; subfolders are not read)");
            }
            return files;
        } catch (IOException e) {
            throw new InvalidInputException(path.toString(), "cannot be read: " + e);
        }
    }

    private static boolean isAgentFile(Path path) {
        String name = nameOf(path);
        return isMarkdown(name)
                && !name.startsWith(".")
                && !name.equalsIgnoreCase("README.md")
                && !Files.isDirectory(path);
    }

    private static boolean isMarkdown(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(EXTENSION);
    }

    private static String nameOf(Path file) {
        return String.valueOf(file.getFileName());
    }
}
