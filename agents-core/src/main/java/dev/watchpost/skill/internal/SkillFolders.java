package dev.watchpost.skill.internal;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.Problem;
import dev.watchpost.internal.document.TextFiles;
import dev.watchpost.skill.Skill;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The skills that a folder holds, and what was wrong with them. */
public final class SkillFolders {
    private static final String MAIN_FILE = "SKILL.md";
    private static final int MAX_DEPTH = 4;
    private static final int MAX_FILES = 100;

    private final Path root;
    private final List<Skill> skills = new ArrayList<>();
    private final List<Problem> warnings = new ArrayList<>();
    private boolean complete = true;

    private SkillFolders(Path root) {
        this.root = root;
    }

    public static SkillFolders read(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new InvalidInputException(folder.toAbsolutePath().toString(), "there is no such folder");
        }
        SkillFolders found;
        try {
            found = new SkillFolders(folder.toRealPath());
            found.readAll();
        } catch (IOException | UncheckedIOException e) {
            throw new InvalidInputException(folder.toString(), "cannot be read: " + e);
        }
        if (found.skills.isEmpty() && found.complete) {
            throw new InvalidInputException(folder.toString(), "has no skills; each is a folder with a " + MAIN_FILE);
        }
        return found;
    }

    public List<Skill> skills() {
        return skills;
    }

    public List<Problem> warnings() {
        return warnings;
    }

    public boolean isComplete() {
        return complete;
    }

    private void readAll() throws IOException {
        List<Path> folders = mainFile(root).isPresent()
                ? List.of(root)
                : entries(root).stream().filter(Files::isDirectory).toList();
        for (Path folder : folders) {
            Optional<Path> main = mainFile(folder);
            if (main.isPresent()) {
                readSkill(folder, main.get());
            } else {
                warnings.add(new Problem(nameOf(folder), "has no " + MAIN_FILE + ", so it is not a skill"));
            }
        }
    }

    private void readSkill(Path folder, Path main) throws IOException {
        Skill skill;
        try {
            skill = SkillFile.parse(nameOf(folder), TextFiles.read(main), warnings::add);
        } catch (InvalidInputException e) {
            skip(folder, e, "the skill");
            complete = false;
            return;
        }
        List<Path> files = filesUnder(folder, MAX_DEPTH);
        files.remove(main);
        if (files.size() > MAX_FILES) {
            warnings.add(new Problem(nameOf(folder), "has more than " + MAX_FILES + " files; the rest are skipped"));
        }
        for (Path file : files.subList(0, Math.min(files.size(), MAX_FILES))) {
            skill = withFile(skill, folder, file);
        }
        skills.add(skill);
    }

    private Skill withFile(Skill skill, Path folder, Path file) throws IOException {
        String path =
                folder.relativize(file).toString().replace(file.getFileSystem().getSeparator(), "/");
        try {
            // Whatever is read here can reach a model.
            if (!file.toRealPath().startsWith(root) && !file.toRealPath().startsWith(folder.toRealPath())) {
                throw new InvalidInputException(path, "links to a file outside the folder");
            }
            return skill.withFile(path, TextFiles.read(file));
        } catch (InvalidInputException e) {
            skip(folder, e, "the file " + path);
            return skill;
        }
    }

    private void skip(Path folder, InvalidInputException cause, String what) {
        String prefix = nameOf(folder) + "/";
        cause.problems()
                .forEach(problem -> warnings.add(new Problem(
                        problem.where().startsWith(prefix) ? problem.where() : prefix + problem.where(),
                        problem.message() + " (" + what + " is skipped)")));
    }

    private static List<Path> filesUnder(Path folder, int depth) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path entry : entries(folder)) {
            if (Files.isRegularFile(entry)) {
                files.add(entry);
            } else if (depth > 1 && Files.isDirectory(entry)) {
                files.addAll(filesUnder(entry, depth - 1));
            }
        }
        return files;
    }

    private static Optional<Path> mainFile(Path folder) throws IOException {
        return entries(folder).stream()
                .filter(entry -> nameOf(entry).equalsIgnoreCase(MAIN_FILE))
                .findFirst();
    }

    /** In order, with hidden ones left out. */
    private static List<Path> entries(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !nameOf(entry).startsWith("."))
                    .sorted()
                    .toList();
        }
    }

    private static String nameOf(Path path) {
        return Objects.toString(path.getFileName(), "");
    }
}
