package dev.watchpost.web;

import static java.util.Objects.requireNonNull;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.internal.Redacted;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A table of methods and paths, and the one place where exceptions become statuses. */
final class Routes implements WebHandler {
    private static final Logger LOG = LoggerFactory.getLogger(Routes.class);

    /** Zendesk retries a 503 only if this is under a minute. */
    private static final String RETRY_AFTER_SECONDS = "30";

    record Route(String method, String path, Function<WebRequest, WebResponse> action) {}

    private final Map<String, List<Route>> byPath;

    Routes(List<Route> routes) {
        this.byPath = routes.stream().collect(Collectors.groupingBy(Route::path));
    }

    @Override
    public Optional<WebResponse> handle(WebRequest request) {
        // Senders do not follow a redirect, so a slash at the end is simply accepted.
        String path = request.path().endsWith("/")
                ? request.path().substring(0, request.path().length() - 1)
                : request.path();
        return Optional.ofNullable(byPath.get(path))
                .map(routes -> routes.stream()
                        .filter(route -> route.method().equals(request.method()))
                        .findFirst()
                        .map(route -> answer(route, request))
                        .orElseGet(() -> wrongMethod(routes)));
    }

    List<Route> all() {
        return byPath.values().stream().flatMap(List::stream).toList();
    }

    private static WebResponse wrongMethod(List<Route> routes) {
        String allowed = routes.stream().map(Route::method).collect(Collectors.joining(", "));
        return WebResponse.error(405, "method_not_allowed", "use " + allowed).withHeader("Allow", allowed);
    }

    private static WebResponse answer(Route route, WebRequest request) {
        try {
            return route.action().apply(request);
        } catch (InvalidInputException e) {
            return WebResponse.error(400, "invalid", requireNonNull(e.getMessage()));
        } catch (StoreUnavailableException e) {
            LOG.warn("{} {} was answered with 503", route.method(), route.path(), e);
            return WebResponse.error(503, "unavailable", "the store is unavailable; send this again later")
                    .withHeader("Retry-After", RETRY_AFTER_SECONDS);
        } catch (RuntimeException e) {
            LOG.error("{} {} failed", route.method(), route.path(), Redacted.of(e));
            return WebResponse.error(500, "error", "the request failed; the receiver's log has the cause");
        }
    }
}
