package dev.watchpost.internal;

/**
 * Where a value stands in its document.
 *
 * @param line from 1; 0 in a document without lines
 */
record Place(Document document, String path, int line) {
    static String join(String path, String key) {
        return path.isEmpty() ? Text.cut(key, 80) : path + "." + Text.cut(key, 80);
    }

    void note(String message) {
        document.note(path, line, message);
    }
}
