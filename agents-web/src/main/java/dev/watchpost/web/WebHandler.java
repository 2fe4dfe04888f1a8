package dev.watchpost.web;

import java.util.Optional;

/**
 * Answers HTTP requests without knowing the server. Mount one with {@link WatchpostServlet} or {@link JdkHttpHandler},
 * or call it from any other framework. Implementations are thread-safe, and may block.
 */
@FunctionalInterface
public interface WebHandler {
    /** The answer, or empty if the path is not one of this handler's. */
    Optional<WebResponse> handle(WebRequest request);

    /** A handler that gives the other one whatever this one does not know. */
    default WebHandler or(WebHandler other) {
        return request -> handle(request).or(() -> other.handle(request));
    }
}
