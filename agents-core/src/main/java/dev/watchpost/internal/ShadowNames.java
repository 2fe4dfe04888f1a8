package dev.watchpost.internal;

/** Keeps what an agent stores while in shadow apart from its live state. No slug has a colon, so the two never meet. */
public final class ShadowNames {
    private static final String PREFIX = "shadow:";

    private ShadowNames() {}

    /** The name of a tag, a trigger or an agent as it is stored. */
    public static String of(String name, boolean shadow) {
        return shadow ? PREFIX + name : name;
    }

    public static boolean isShadow(String storedName) {
        return storedName.startsWith(PREFIX);
    }

    public static String plain(String storedName) {
        return isShadow(storedName) ? storedName.substring(PREFIX.length()) : storedName;
    }
}
