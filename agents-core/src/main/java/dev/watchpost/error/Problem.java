package dev.watchpost.error;

/**
 * One thing wrong with an input.
 *
 * @param where a file and line such as {@code auditor.md:7}, a path such as {@code cases[2].key}, or a setting's name
 * @param message the cause and, where there is one, the remedy
 */
public record Problem(String where, String message) {
    @Override
    public String toString() {
        return where.isEmpty() ? message : where + ": " + message;
    }
}
