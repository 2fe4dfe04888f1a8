package dev.watchpost.spring;

import static java.util.Objects.requireNonNullElse;

import dev.watchpost.error.InvalidInputException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemAlreadyExistsException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.Resource;
import org.springframework.core.io.ResourceLoader;
import org.springframework.util.ResourceUtils;

/** Reads a folder by its Spring location, be it on disk or inside the application's jar. */
record Folders(ResourceLoader resources) {
    /**
     * Hands over the folder of this kind, such as {@code agents}.
     *
     * @param location where it must be; if null, it may be on the class path under the kind's name
     */
    void read(String kind, @Nullable String location, Consumer<Path> reader) {
        Resource folder = resources.getResource(requireNonNullElse(location, "classpath:" + kind + "/"));
        try {
            if (folder.exists()) {
                read(folder.getURI(), reader);
            } else if (location != null) {
                throw new InvalidInputException(
                        "watchpost." + kind, "there is no folder " + location + "; one on disk starts with file:");
            }
        } catch (IOException e) {
            throw new InvalidInputException("watchpost." + kind, "cannot be read: " + e);
        }
    }

    private static void read(URI folder, Consumer<Path> reader) throws IOException {
        if (ResourceUtils.URL_PROTOCOL_FILE.equals(folder.getScheme())) {
            reader.accept(ResourceUtils.getFile(folder).toPath());
            return;
        }
        try {
            // Left open, since it is the whole JVM's from here on, and Spring's own scans may be using it.
            FileSystem unused = FileSystems.newFileSystem(folder, Map.of());
        } catch (FileSystemAlreadyExistsException openAlready) {
            // Either way, the path now resolves.
        }
        reader.accept(Path.of(folder));
    }
}
