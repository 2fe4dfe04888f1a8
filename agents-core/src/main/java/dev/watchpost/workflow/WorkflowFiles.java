package dev.watchpost.workflow;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.document.DefinitionFiles;
import dev.watchpost.internal.document.Document;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Reads workflows from YAML files. */
public final class WorkflowFiles {
    private static final Pattern YAML = Pattern.compile("(?i)\\.ya?ml$");

    private WorkflowFiles() {}

    /**
     * The workflows of one file or folder, sorted by slug. In a folder, every {@code *.yaml} and {@code *.yml} file is a
     * workflow, except hidden files and what is in subfolders.
     *
     * @throws InvalidInputException with every problem of every file, or if there is no workflow file at all
     */
    public static List<WorkflowDefinition> load(Path folderOrFile) {
        return DefinitionFiles.load(
                folderOrFile,
                "workflow files (*.yaml)",
                name -> YAML.matcher(name).find(),
                WorkflowFiles::parse,
                WorkflowDefinition::slug);
    }

    /**
     * The workflow in one file's text.
     *
     * @param fileName for messages and, unless the file has an {@code id}, for the slug
     * @throws InvalidInputException with every problem and its line
     */
    public static WorkflowDefinition parse(String fileName, String text) {
        return Document.yaml(fileName, text)
                .read(root -> new WorkflowDefinition(
                        DefinitionFiles.slug(root.fields().get("id"), fileName, YAML), root.fields()));
    }
}
