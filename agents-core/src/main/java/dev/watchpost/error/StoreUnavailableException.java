package dev.watchpost.error;

import org.jspecify.annotations.Nullable;

/**
 * The store could not be reached, or the runtime is shutting down. Trying again later may help. A change whose commit
 * was cut off may have been made, so repeat it with the same id.
 */
public final class StoreUnavailableException extends WatchpostException {
    /** An outage, with what the driver said. */
    public StoreUnavailableException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
