package dev.watchpost.benchmarks;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.watchpost.ledger.Claim;
import dev.watchpost.ledger.TagKey;
import dev.watchpost.ledger.TagLedger;
import java.time.Instant;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/** The ways to hold claims in memory that are compared. */
public enum Ledgers {
    /** The in-memory {@link TagLedger}. */
    WATCHPOST,
    /** An unbounded Caffeine cache of the same owner and time. */
    CAFFEINE,
    /** A bare map of them, which can neither list nor forget a subject's tags without a scan. */
    CONCURRENT_HASH_MAP;

    /** {@link TagLedger#claim} alone. */
    @FunctionalInterface
    interface Claims {
        Claim claim(TagKey key, String owner, Instant now);
    }

    private record Held(String owner, Instant since) {}

    Claims create() {
        return switch (this) {
            case WATCHPOST -> TagLedger.inMemory()::claim;
            case CAFFEINE -> over(Caffeine.newBuilder().<TagKey, Held>build().asMap());
            case CONCURRENT_HASH_MAP -> over(new ConcurrentHashMap<>());
        };
    }

    private static Claims over(ConcurrentMap<TagKey, Held> map) {
        return (key, owner, now) -> {
            Held held = map.computeIfAbsent(key, unused -> new Held(owner, now));
            return new Claim(held.owner().equals(owner), held.owner(), held.since());
        };
    }
}
