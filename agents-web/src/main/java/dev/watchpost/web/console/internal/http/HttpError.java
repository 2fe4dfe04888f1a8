package dev.watchpost.web.console.internal.http;

import dev.watchpost.error.Problem;
import dev.watchpost.web.WebResponse;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request that fails for a reason of HTTP's own, and the RFC 9457 document that any failure is answered with. */
public final class HttpError extends RuntimeException {
    private static final Map<Integer, String> TITLES = Map.of(
            400, "Bad Request",
            401, "Unauthorized",
            403, "Forbidden",
            404, "Not Found",
            405, "Method Not Allowed",
            409, "Conflict",
            413, "Content Too Large",
            415, "Unsupported Media Type",
            500, "Internal Server Error",
            503, "Service Unavailable");

    private final int status;

    public HttpError(int status, String detail) {
        super(detail, null, false, false);
        this.status = status;
    }

    public WebResponse response() {
        WebResponse response = problem(status, getMessage(), List.of());
        return status == 401 ? response.withHeader("WWW-Authenticate", "Bearer") : response;
    }

    public static WebResponse problem(int status, @Nullable String detail, List<Problem> problems) {
        JsonView document = JsonView.of("title", TITLES.get(status))
                .with("status", status)
                .with("detail", detail)
                .with(
                        "errors",
                        problems.stream()
                                .map(problem ->
                                        JsonView.of("path", problem.where()).with("message", problem.message())));
        return WebResponse.of(status, "application/problem+json", document.toString());
    }
}
