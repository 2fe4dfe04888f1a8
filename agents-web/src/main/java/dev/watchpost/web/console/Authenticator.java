package dev.watchpost.web.console;

import dev.watchpost.web.WebRequest;
import java.util.Optional;

/** Says who sent a request. It is called for every request to the API, on the server's thread, and must be thread-safe. */
@FunctionalInterface
public interface Authenticator {
    /** The sender, or empty to refuse the request. It must not read the body. */
    Optional<ConsoleUser> authenticate(WebRequest request);
}
