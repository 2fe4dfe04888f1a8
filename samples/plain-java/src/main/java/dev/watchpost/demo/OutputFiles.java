package dev.watchpost.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.WatchpostException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Files that a command writes at the end of long work. */
final class OutputFiles {
    private OutputFiles() {}

    /** Makes the file's folder, so that a wrong path is heard of before the work and not after. */
    static Path prepared(String option, Path file) {
        Path folder = file.toAbsolutePath().getParent();
        if (folder == null || Files.isDirectory(file)) {
            throw new InvalidInputException(option, file + " is a folder");
        }
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
        } catch (IOException e) {
            throw new InvalidInputException(option, folder + " is not a folder, and cannot be made one");
        }
        if (!Files.isWritable(Files.exists(file) ? file : folder)) {
            throw new InvalidInputException(option, file + " cannot be written");
        }
        return file;
    }

    static void write(Path file, String text) {
        try {
            Files.write(file, text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new WatchpostException(file + " cannot be written: " + e.getMessage(), e);
        }
    }
}
