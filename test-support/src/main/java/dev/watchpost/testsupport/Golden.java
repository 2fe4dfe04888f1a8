package dev.watchpost.testsupport;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Expected texts that are kept as files in a module's {@code src/test/resources/golden}. */
public final class Golden {
    private Golden() {}

    /** Fails unless the file holds this text. With {@code -Dgolden.update=true}, writes the file instead. */
    public static void assertMatches(String name, String actual) {
        Path file = Path.of("src/test/resources/golden", name);
        try {
            if (Boolean.getBoolean("golden.update")) {
                Files.createDirectories(file.resolve("..").normalize());
                Files.writeString(file, actual);
            }
            org.junit.jupiter.api.Assertions.assertEquals(
                    Files.readString(file), actual, file + " differs; if that is meant, run with -Dgolden.update=true");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
