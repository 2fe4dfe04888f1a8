package dev.watchpost.web.console;

import dev.watchpost.AgentRuntime;
import dev.watchpost.error.ConflictException;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.internal.Redacted;
import dev.watchpost.web.WebRequest;
import dev.watchpost.web.WebResponse;
import dev.watchpost.web.console.internal.http.ApiCall;
import dev.watchpost.web.console.internal.http.Endpoint;
import dev.watchpost.web.console.internal.http.HttpError;
import dev.watchpost.web.console.internal.http.JsonView;
import java.util.List;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds a request's endpoint, admits its sender, records a change, and turns exceptions into problem documents. */
record ApiDispatcher(AgentRuntime runtime, AccessControl access, List<Endpoint> endpoints) {
    private static final Logger LOG = LoggerFactory.getLogger(ApiDispatcher.class);

    WebResponse answer(WebRequest request) {
        List<Endpoint> atPath = endpoints.stream()
                .filter(endpoint -> endpoint.match(request.path()).isPresent())
                .toList();
        if (atPath.isEmpty()) {
            return new HttpError(404, "the API has nothing at this path").response();
        }
        return atPath.stream()
                .filter(endpoint -> endpoint.method().equals(request.method()))
                .findFirst()
                .map(endpoint -> attempt(endpoint, request))
                .orElseGet(() -> wrongMethod(atPath));
    }

    private static WebResponse wrongMethod(List<Endpoint> atPath) {
        String allowed = atPath.stream().map(Endpoint::method).collect(Collectors.joining(", "));
        return new HttpError(405, "use " + allowed).response().withHeader("Allow", allowed);
    }

    private WebResponse attempt(Endpoint endpoint, WebRequest request) {
        try {
            return call(endpoint, request);
        } catch (HttpError e) {
            return e.response();
        } catch (InvalidInputException e) {
            return HttpError.problem(400, e.getMessage(), e.problems());
        } catch (NotFoundException e) {
            return HttpError.problem(404, e.getMessage(), List.of());
        } catch (ConflictException e) {
            return HttpError.problem(409, e.getMessage(), List.of());
        } catch (StoreUnavailableException e) {
            LOG.warn("{} was answered with 503", endpoint, e);
            return HttpError.problem(503, "the store is unavailable; try again shortly", List.of())
                    .withHeader("Retry-After", "10");
        } catch (RuntimeException e) {
            LOG.error("{} failed", endpoint, Redacted.of(e));
            return HttpError.problem(500, "the request failed; the host's log has the cause", List.of());
        }
    }

    private WebResponse call(Endpoint endpoint, WebRequest request) {
        ApiCall call = new ApiCall(
                runtime,
                request,
                endpoint.match(request.path()).orElseThrow(),
                access.admit(endpoint, request).orElse(null));
        Object result = endpoint.action().apply(call);
        if (!endpoint.auditAction().isEmpty()) {
            record(endpoint, call);
        }
        return result instanceof WebResponse response ? response : JsonView.response(200, result);
    }

    /** The change has been made by now, so failing the request would only invite making it twice. */
    private static void record(Endpoint endpoint, ApiCall call) {
        try {
            call.scope().operations().record(call.author(), endpoint.auditAction(), call.target(), call.agent());
        } catch (StoreUnavailableException e) {
            LOG.error(
                    "Missing from the audit record of {}: {} {} {}",
                    call.user().tenant(),
                    call.author(),
                    endpoint.auditAction(),
                    call.target(),
                    e);
        }
    }
}
