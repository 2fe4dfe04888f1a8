package dev.watchpost.testsupport;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;

/** Public data that tests read and the project does not hold. It lies in {@code ../shared/data}. */
public final class SharedData {
    private SharedData() {}

    /** The project's root folder. */
    public static Path projectRoot() {
        return Path.of(System.getProperty("project.root", ".."));
    }

    /** A file or folder of the data. Where that is absent, the calling test is skipped; in CI it fails. */
    public static Path path(String relative) {
        Path path = projectRoot().resolve("../shared/data").resolve(relative).normalize();
        if (!Files.exists(path)) {
            String message = "the public test data is missing: " + path;
            if ("true".equals(System.getenv("CI"))) {
                throw new AssertionError(message);
            }
            Assumptions.abort(message);
        }
        return path;
    }
}
