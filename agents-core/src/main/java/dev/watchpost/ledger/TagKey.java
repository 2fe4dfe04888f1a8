package dev.watchpost.ledger;

/**
 * One tag on one subject of one tenant.
 *
 * @param subject what the tag is on, as {@link Subjects#of} spells it
 * @param tag an agent's slug and a flag key, as in {@code ownership-watcher/three-plus-agents}
 */
public record TagKey(String tenant, String subject, String tag) {}
