package dev.watchpost.internal.document;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.Problem;
import dev.watchpost.internal.Slugs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a folder in which each file defines one thing with a slug. */
public final class DefinitionFiles {
    private DefinitionFiles() {}

    /**
     * What the file, or the folder's files, define; sorted by slug.
     *
     * @param wanted which files count, in words
     * @param parse takes a file's name and its text
     */
    public static <T> List<T> load(
            Path folderOrFile,
            String wanted,
            Predicate<String> isWanted,
            BiFunction<String, String, T> parse,
            Function<T, String> slugOf) {
        Map<String, T> bySlug = new TreeMap<>();
        Map<String, String> fileOfSlug = new HashMap<>();
        List<Problem> problems = new ArrayList<>();
        for (Path file : files(folderOrFile, wanted, isWanted)) {
            try {
                T definition = parse.apply(nameOf(file), TextFiles.read(file));
                String slug = slugOf.apply(definition);
                bySlug.put(slug, definition);
                String first = fileOfSlug.putIfAbsent(slug, nameOf(file));
                if (first != null) {
                    problems.add(new Problem(nameOf(file), "the id '" + slug + "' is also that of " + first));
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

    /** The file's {@code id}, or else its name without the extension. */
    public static String slug(Value id, String fileName, Pattern extension) {
        String name = fileName.substring(Math.max(fileName.lastIndexOf('/'), fileName.lastIndexOf('\\')) + 1);
        Optional<String> given = id.text();
        String slug = given.orElse(extension.matcher(name).replaceFirst(""));
        try {
            Slugs.checked("id", slug);
        } catch (InvalidInputException e) {
            String cause = e.problems().get(0).message();
            id.problem(given.isPresent() ? cause : "is missing, and to stand in for it the file's name " + cause);
        }
        return slug;
    }

    private static List<Path> files(Path path, String wanted, Predicate<String> isWanted) {
        if (!Files.exists(path)) {
            throw new InvalidInputException(path.toAbsolutePath().toString(), "there is no such file or folder");
        }
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        try (Stream<Path> entries = Files.list(path)) {
            List<Path> files = entries.filter(file ->
                            isWanted.test(nameOf(file)) && !nameOf(file).startsWith(".") && !Files.isDirectory(file))
                    .sorted()
                    .toList();
            if (files.isEmpty()) {
                throw new InvalidInputException(path.toString(), "has no " + wanted + "; subfolders are not read");
            }
            return files;
        } catch (IOException e) {
            throw new InvalidInputException(path.toString(), "cannot be read: " + e);
        }
    }

    private static String nameOf(Path file) {
        return String.valueOf(file.getFileName());
    }
}
