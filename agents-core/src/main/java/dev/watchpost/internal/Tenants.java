package dev.watchpost.internal;

import dev.watchpost.error.InvalidInputException;

/** The rules for a tenant's id. */
public final class Tenants {
    /** The tenant of a host that names none. */
    public static final String DEFAULT = "default";

    private static final int MAX_LENGTH = 100;

    private Tenants() {}

    public static String checked(String id) {
        if (id.isBlank() || id.length() > MAX_LENGTH || !Text.isClean(id)) {
            throw new InvalidInputException("tenant", "must be 1 to " + MAX_LENGTH + " characters of well-formed text");
        }
        return id;
    }
}
