package dev.watchpost.web.console;

import static java.util.Objects.requireNonNull;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Tenants;

/**
 * Someone who uses the console or its API, and sees one tenant.
 *
 * @param name recorded as the author of their changes
 */
public record ConsoleUser(String name, String tenant, Role role) {
    /** What someone may do. */
    public enum Role {
        /** Reads everything of the tenant's, and changes nothing. */
        VIEWER,
        /** Also changes things, and starts runs that cost money. */
        OPERATOR
    }

    /** Refuses a blank name, and a tenant id that the runtime would refuse. */
    public ConsoleUser {
        if (name.isBlank()) {
            throw new InvalidInputException("name", "must not be blank");
        }
        tenant = Tenants.checked(tenant);
        requireNonNull(role, "role");
    }

    /** A viewer of the default tenant. */
    public static ConsoleUser viewer(String name) {
        return new ConsoleUser(name, Tenants.DEFAULT, Role.VIEWER);
    }

    /** An operator of the default tenant. */
    public static ConsoleUser operator(String name) {
        return new ConsoleUser(name, Tenants.DEFAULT, Role.OPERATOR);
    }

    /** The same person in another tenant. */
    public ConsoleUser withTenant(String tenant) {
        return new ConsoleUser(name, tenant, role);
    }
}
