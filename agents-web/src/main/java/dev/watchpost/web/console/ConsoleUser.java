package dev.watchpost.web.console;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Tenants;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Someone who uses the console or its API, and sees one tenant. Immutable, and equal by content. A blank name, or a
 * tenant id that the runtime would refuse, is an {@link InvalidInputException}.
 */
public final class ConsoleUser {
    /** What someone may do. */
    public enum Role {
        /** Reads everything of the tenant's, and changes nothing. */
        VIEWER,
        /** Also changes things, and starts runs that cost money. */
        OPERATOR
    }

    private final String name;
    private final String tenant;
    private final Role role;

    private ConsoleUser(String name, String tenant, Role role) {
        if (name.isBlank()) {
            throw new InvalidInputException("name", "must not be blank");
        }
        this.name = name;
        this.tenant = Tenants.checked(tenant);
        this.role = role;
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

    /** What is recorded as the author of their changes. */
    public String name() {
        return name;
    }

    /** The tenant that they see. */
    public String tenant() {
        return tenant;
    }

    /** What they may do. */
    public Role role() {
        return role;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ConsoleUser that && parts().equals(that.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    @Override
    public String toString() {
        return "ConsoleUser" + parts();
    }

    private List<Object> parts() {
        return List.of(name, tenant, role);
    }
}
