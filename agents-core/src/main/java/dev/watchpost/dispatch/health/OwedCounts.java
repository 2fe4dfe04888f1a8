package dev.watchpost.dispatch.health;

import java.util.List;

/**
 * The owed work of all tenants.
 *
 * @param owed what will be tried again by itself
 * @param openBreakers each as its tenant and dependency
 */
public record OwedCounts(long owed, long parked, List<String> openBreakers) {
    public static final OwedCounts NONE = new OwedCounts(0, 0, List.of());
}
