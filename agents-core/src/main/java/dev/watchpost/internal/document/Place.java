package dev.watchpost.internal.document;

import dev.watchpost.internal.Text;

/**
 * Where a value stands in its document.
 *
 * @param line from 1; 0 in a document without lines
 */
record Place(Document document, String path, int line) {
    /** Every value holds its path, so a long one would be paid for many times over. */
    private static final int MAX_PARENT = 120;

    static String join(String path, String key) {
        return path.isEmpty() ? Text.cut(key, 80) : Text.cut(path, MAX_PARENT) + "." + Text.cut(key, 80);
    }

    void note(String message) {
        document.note(path, line, message);
    }

    /** Notes what is most likely a mistake, unless the document is a lenient one, and says whether it did. */
    boolean suspect(String message) {
        if (!document.isLenient()) {
            note(message);
        }
        return !document.isLenient();
    }
}
