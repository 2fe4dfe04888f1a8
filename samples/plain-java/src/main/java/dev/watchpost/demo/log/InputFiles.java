package dev.watchpost.demo.log;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.watchpost.error.InvalidInputException;
import java.io.CharConversionException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipException;

/** Opens the files that a user names, and says in plain words why one cannot be read. */
final class InputFiles {
    private InputFiles() {}

    static InputStream open(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new InvalidInputException(file.toString(), Files.exists(file) ? "is not a file" : "no such file");
        }
        return Files.newInputStream(file);
    }

    static InvalidInputException unreadable(String where, IOException failure) {
        return new InvalidInputException(where, cause(failure));
    }

    private static String cause(IOException failure) {
        if (failure instanceof CharConversionException) {
            return "holds bytes that are not UTF-8 text, here or further on; save it as UTF-8";
        }
        if (failure instanceof ZipException || failure instanceof EOFException) {
            return "is not a whole gzip file";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        return failure instanceof JsonProcessingException malformed
                ? "is not valid CSV: " + malformed.getOriginalMessage()
                : "cannot be read: " + failure.getMessage();
    }
}
