package dev.watchpost.store.internal;

import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Something that the store keeps unless the host brings its own, such as the tag ledger.
 *
 * @param isHosts whether the service is the host's, which is never called inside a transaction
 */
public record Replaceable<T>(Storage storage, Class<T> type, T service, boolean isHosts) {
    public static <T> Replaceable<T> of(Storage storage, Class<T> type, @Nullable T hosts) {
        return new Replaceable<>(storage, type, hosts == null ? storage.service(type) : hosts, hosts != null);
    }

    /** Makes a change and records it: in one transaction, or for the host's service in that order. */
    public <R> R change(Function<T, R> change, BiConsumer<Tx, R> record) {
        if (isHosts) {
            R result = change.apply(service);
            storage.change(tx -> record.accept(tx, result));
            return result;
        }
        return storage.write(tx -> {
            R result = change.apply(tx.service(type));
            record.accept(tx, result);
            return result;
        });
    }
}
