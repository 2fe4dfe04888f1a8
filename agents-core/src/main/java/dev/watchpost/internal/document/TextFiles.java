package dev.watchpost.internal.document;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Text;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads the text that people write, within {@link Document#MAX_LENGTH}. None comes back with a byte-order mark. */
public final class TextFiles {
    private TextFiles() {}

    /** The text of a UTF-8 file on any file system, or {@link InvalidInputException} with the cause. */
    public static String read(Path file) {
        return read(file, Document.MAX_LENGTH);
    }

    /** The same for a kind of file that has a limit of its own. */
    public static String read(Path file, long maxBytes) {
        String name = String.valueOf(file.getFileName());
        try {
            if (Files.size(file) > maxBytes) {
                throw new InvalidInputException(name, "is larger than " + maxBytes + " bytes");
            }
            return withoutMark(Files.readString(file));
        } catch (CharacterCodingException e) {
            throw new InvalidInputException(name, "is not UTF-8 text; save it as UTF-8");
        } catch (IOException e) {
            throw new InvalidInputException(name, "cannot be read: " + e);
        }
    }

    /** The text of UTF-8 bytes that did not come from a file. */
    public static String decode(byte[] bytes) {
        return withoutMark(new String(bytes, StandardCharsets.UTF_8));
    }

    /** Writes a UTF-8 file and any folder that it needs, or throws {@link InvalidInputException} with the cause. */
    public static void write(Path file, String text) {
        try {
            Path folder = file.toAbsolutePath().getParent();
            if (folder != null && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            Files.writeString(file, Text.clean(text));
        } catch (IOException e) {
            throw new InvalidInputException(file.toString(), "cannot be written: " + e);
        }
    }

    /** The text without a byte-order mark, and with every line ended by a line feed alone. */
    public static String normalize(String name, String text) {
        if (text.length() > Document.MAX_LENGTH) {
            throw new InvalidInputException(name, "is longer than " + Document.MAX_LENGTH + " characters");
        }
        return withoutMark(text).replace("\r\n", "\n").replace('\r', '\n');
    }

    private static String withoutMark(String text) {
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }
}
