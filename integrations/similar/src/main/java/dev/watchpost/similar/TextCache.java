package dev.watchpost.similar;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.watchpost.internal.Text;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** What has been worked out from texts, within so many bytes. It holds their digests, never the texts. Thread-safe. */
final class TextCache<V> {
    /** The key, the cache's node and the headers of the value's arrays. */
    private static final int ENTRY_BYTES = 256;

    private final Cache<String, V> byDigest;

    TextCache(long maxBytes, ToIntFunction<V> bytes) {
        // Each search reads its candidates in turn. Were there more than fit, evicting the oldest would miss every
        // time; Caffeine keeps a part of them.
        byDigest = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(maxBytes)
                .weigher((String digest, V value) -> ENTRY_BYTES + bytes.applyAsInt(value))
                .build();
    }

    V get(String text, Function<String, V> compute) {
        return byDigest.get(Text.sha256(text), unused -> compute.apply(text));
    }

    @Nullable
    V find(String text) {
        return byDigest.getIfPresent(Text.sha256(text));
    }

    void put(String text, V value) {
        byDigest.put(Text.sha256(text), value);
    }

    void clear() {
        byDigest.invalidateAll();
    }
}
