package dev.watchpost.web;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Mounts a handler on the JDK's HTTP server, under any context path. Give the server an executor: without one it serves
 * a single request at a time. Thread-safe.
 *
 * <pre>{@code
 * server.createContext("/watchpost", new JdkHttpHandler(intake));
 * }</pre>
 */
public final class JdkHttpHandler implements HttpHandler {
    private static final long CHUNKED = 0;
    private static final long NO_BODY = -1;

    private final WebHandler handler;

    /** An adapter that answers 404 where the handler has no answer. */
    public JdkHttpHandler(WebHandler handler) {
        this.handler = handler;
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            WebResponse response = answer(exchange).orElseGet(Exchanges::notFound);
            response.headers().forEach(exchange.getResponseHeaders()::set);
            if (response.length().equals(OptionalInt.of(0))
                    || exchange.getRequestMethod().equals("HEAD")) {
                exchange.sendResponseHeaders(response.status(), NO_BODY);
            } else {
                exchange.sendResponseHeaders(
                        response.status(),
                        response.length().isPresent() ? response.length().getAsInt() : CHUNKED);
                Exchanges.finish(response, exchange.getResponseBody(), exchange.getRequestBody());
            }
        }
    }

    /** Empty for {@code /watchposts}, which the server also gives to the context {@code /watchpost}. */
    private Optional<WebResponse> answer(HttpExchange exchange) {
        URI uri = exchange.getRequestURI();
        String mount = exchange.getHttpContext().getPath().replaceFirst("/$", "");
        String path = uri.getPath().substring(mount.length());
        if (!path.isEmpty() && !path.startsWith("/")) {
            return Optional.empty();
        }
        if (path.isEmpty() && exchange.getRequestMethod().equals("GET")) {
            return Optional.of(Exchanges.toFolder(uri.getRawPath()));
        }
        return handler.handle(WebRequest.of(
                exchange.getRequestMethod(),
                path,
                uri.getRawQuery(),
                exchange.getRequestHeaders(),
                exchange.getRequestBody()));
    }
}
