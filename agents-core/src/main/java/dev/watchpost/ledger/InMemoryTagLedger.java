package dev.watchpost.ledger;

import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A map from each subject to its few claims, held as an immutable list that is swapped atomically. */
final class InMemoryTagLedger implements TagLedger {
    private record Held(
            String tag,
            String owner,
            Instant since,
            @Nullable Held next) {}

    private final ConcurrentMap<String, ConcurrentMap<String, Held>> tenants = new ConcurrentHashMap<>();

    @Override
    public Claim claim(TagKey key, String owner, Instant now) {
        ConcurrentMap<String, Held> subjects = subjectsOf(key.tenant());
        // A repeated claim only reads. A first one starts again if another thread changed the subject's list meanwhile.
        while (true) {
            Held claims = subjects.get(key.subject());
            Held held = find(claims, key.tag());
            if (held != null) {
                return new Claim(held.owner().equals(owner), held.owner(), held.since());
            }
            Held added = new Held(key.tag(), owner, now, claims);
            if (claims == null
                    ? subjects.putIfAbsent(key.subject(), added) == null
                    : subjects.replace(key.subject(), claims, added)) {
                return new Claim(true, owner, now);
            }
        }
    }

    @Override
    public boolean release(TagKey key, String owner) {
        ConcurrentMap<String, Held> subjects = tenants.get(key.tenant());
        if (subjects == null) {
            return false;
        }
        AtomicBoolean released = new AtomicBoolean();
        subjects.computeIfPresent(key.subject(), (unused, claims) -> {
            Held held = find(claims, key.tag());
            released.set(held != null && held.owner().equals(owner));
            return released.get() ? without(claims, key.tag()) : claims;
        });
        return released.get();
    }

    @Override
    public Map<String, Set<String>> tags(String tenant, Collection<String> subjects) {
        Map<String, Set<String>> tags = new HashMap<>();
        Map<String, Held> known = tenants.get(tenant);
        if (known != null) {
            for (String subject : subjects) {
                for (Held held = known.get(subject); held != null; held = held.next()) {
                    tags.computeIfAbsent(subject, unused -> new HashSet<>()).add(held.tag());
                }
            }
        }
        return tags;
    }

    @Override
    public void forgetSubject(String tenant, String subject) {
        Map<String, Held> subjects = tenants.get(tenant);
        if (subjects != null) {
            subjects.remove(subject);
        }
    }

    @Override
    public void forgetTenant(String tenant) {
        tenants.remove(tenant);
    }

    /** It reads first, since {@code computeIfAbsent} locks whenever two tenants share a bin. */
    private ConcurrentMap<String, Held> subjectsOf(String tenant) {
        ConcurrentMap<String, Held> known = tenants.get(tenant);
        return known != null ? known : tenants.computeIfAbsent(tenant, unused -> new ConcurrentHashMap<>());
    }

    private static @Nullable Held find(@Nullable Held claims, String tag) {
        Held held = claims;
        while (held != null && !held.tag().equals(tag)) {
            held = held.next();
        }
        return held;
    }

    private static @Nullable Held without(@Nullable Held claims, String tag) {
        if (claims == null) {
            return null;
        }
        return claims.tag().equals(tag)
                ? claims.next()
                : new Held(claims.tag(), claims.owner(), claims.since(), without(claims.next(), tag));
    }
}
