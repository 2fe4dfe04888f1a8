package dev.watchpost.web.console;

import dev.watchpost.AgentRuntime;
import dev.watchpost.operations.internal.ConsoleSupport;
import dev.watchpost.web.WebRequest;
import dev.watchpost.web.console.internal.http.Endpoint;
import dev.watchpost.web.console.internal.http.HttpError;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Who may call what. */
record AccessControl(AgentRuntime runtime, @Nullable Authenticator authenticator) {
    private static final Set<String> OWN_SITE = Set.of("same-origin", "none");

    /** The authenticator, if it is one that the console's own sign-in page works with. */
    Optional<TokenAuthenticator> tokens() {
        return authenticator instanceof TokenAuthenticator tokens ? Optional.of(tokens) : Optional.empty();
    }

    Optional<ConsoleUser> user(WebRequest request) {
        Optional<TokenAuthenticator.Shared> shared = tokens().flatMap(tokens -> tokens.sharedSession(request));
        if (shared.isPresent()) {
            return shared.filter(
                            held -> !support(held).hasSignedOut(held.session().id()))
                    .map(TokenAuthenticator.Shared::user);
        }
        return authenticator == null ? Optional.empty() : authenticator.authenticate(request);
    }

    /** Ends the request's session on every node. */
    void signOut(WebRequest request) {
        tokens().ifPresent(tokens -> {
            tokens.signOut(request);
            tokens.sharedSession(request)
                    .ifPresent(held -> support(held)
                            .signOut(held.session().id(), held.session().expires()));
        });
    }

    private ConsoleSupport support(TokenAuthenticator.Shared held) {
        return ConsoleSupport.of(runtime.tenant(held.user().tenant()).operations());
    }

    /** The sender, who is looked for only if the endpoint needs one. Throws an {@link HttpError} if they may not call it. */
    Optional<ConsoleUser> admit(Endpoint endpoint, WebRequest request) {
        if (!endpoint.method().equals("GET") && isCrossSite(request.headers())) {
            throw new HttpError(403, "the request came from a page of another site");
        }
        if (endpoint.kind() == Endpoint.Kind.OPEN) {
            return Optional.empty();
        }
        ConsoleUser user = user(request)
                .orElseThrow(() -> new HttpError(
                        401,
                        authenticator == null
                                ? "the console is closed: its host has given it no authenticator"
                                : "sign in first"));
        if (endpoint.kind() == Endpoint.Kind.CHANGE && user.role() != ConsoleUser.Role.OPERATOR) {
            throw new HttpError(403, "only an operator may change things");
        }
        return Optional.of(user);
    }

    /**
     * Browsers say where a request comes from, in headers that a page cannot set: {@code Sec-Fetch-Site} over HTTPS and
     * on localhost, and {@code Origin} everywhere. What sends neither is no browser, and has no cookies to abuse.
     */
    private static boolean isCrossSite(Map<String, String> headers) {
        String site = headers.get("Sec-Fetch-Site");
        if (site != null) {
            return !OWN_SITE.contains(site);
        }
        String origin = headers.get("Origin");
        return origin != null && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(headers.get("Host"));
    }
}
