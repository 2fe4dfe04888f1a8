package dev.watchpost.model;

/**
 * Tokens used, in four kinds that do not overlap, since each has its own price.
 *
 * @param input prompt tokens that were neither written to nor read from a cache
 * @param output reply tokens, reasoning included
 */
public record Usage(long input, long cacheWrite, long cacheRead, long output) {
    /** No tokens. */
    public static final Usage NONE = new Usage(0, 0, 0, 0);

    /** The sum of this and another. */
    public Usage plus(Usage other) {
        return new Usage(
                input + other.input, cacheWrite + other.cacheWrite, cacheRead + other.cacheRead, output + other.output);
    }

    /** The tokens of all four kinds. */
    public long total() {
        return input + cacheWrite + cacheRead + output;
    }
}
