package dev.watchpost.ledger;

import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * For each tenant and tag, a map of subjects. Tags are few, so those two levels stay in the processor's cache and a claim
 * goes to memory for its subject alone. Listing or forgetting a subject asks each of the tenant's tags.
 */
final class InMemoryTagLedger implements TagLedger {
    private record Held(String owner, Instant since) {}

    private final Map<String, Map<String, Map<String, Held>>> tenants = new ConcurrentHashMap<>();

    @Override
    public Claim claim(TagKey key, String owner, Instant now) {
        Map<String, Held> subjects = within(within(tenants, key.tenant()), key.tag());
        Held held = subjects.get(key.subject());
        if (held == null) {
            held = subjects.putIfAbsent(key.subject(), new Held(owner, now));
        }
        return held == null
                ? new Claim(true, owner, now)
                : new Claim(held.owner().equals(owner), held.owner(), held.since());
    }

    @Override
    public boolean release(TagKey key, String owner) {
        Map<String, Held> subjects = tagsOf(key.tenant()).getOrDefault(key.tag(), Map.of());
        Held held = subjects.get(key.subject());
        return held != null && held.owner().equals(owner) && subjects.remove(key.subject(), held);
    }

    @Override
    public Map<String, Set<String>> tags(String tenant, Collection<String> subjects) {
        Map<String, Set<String>> tags = new HashMap<>();
        tagsOf(tenant).forEach((tag, tagged) -> {
            for (String subject : subjects) {
                if (tagged.containsKey(subject)) {
                    tags.computeIfAbsent(subject, unused -> new HashSet<>()).add(tag);
                }
            }
        });
        return tags;
    }

    @Override
    public void forgetSubject(String tenant, String subject) {
        tagsOf(tenant).values().forEach(subjects -> subjects.remove(subject));
    }

    @Override
    public void forgetTenant(String tenant) {
        tenants.remove(tenant);
    }

    private Map<String, Map<String, Held>> tagsOf(String tenant) {
        return tenants.getOrDefault(tenant, Map.of());
    }

    /** It reads first, since {@code computeIfAbsent} locks whenever two names share a bin. */
    private static <V> Map<String, V> within(Map<String, Map<String, V>> outer, String name) {
        Map<String, V> known = outer.get(name);
        return known != null ? known : outer.computeIfAbsent(name, unused -> new ConcurrentHashMap<>());
    }
}
