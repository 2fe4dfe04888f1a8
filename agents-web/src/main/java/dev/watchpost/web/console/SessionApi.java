package dev.watchpost.web.console;

import dev.watchpost.web.WebResponse;
import dev.watchpost.web.console.internal.http.ApiCall;
import dev.watchpost.web.console.internal.http.Endpoint;
import dev.watchpost.web.console.internal.http.HttpError;
import dev.watchpost.web.console.internal.http.JsonView;
import java.util.List;
import java.util.Optional;

/** Who is signed in, and signing in and out with a token. */
record SessionApi(AccessControl access, String notice) {
    private static final String PATH = "/api/session";

    List<Endpoint> endpoints() {
        return List.of(
                new Endpoint("GET", PATH, Endpoint.Kind.OPEN, "", this::describe),
                new Endpoint("POST", PATH, Endpoint.Kind.OPEN, "", this::signIn),
                new Endpoint("DELETE", PATH, Endpoint.Kind.OPEN, "", this::signOut));
    }

    private JsonView describe(ApiCall call) {
        Optional<ConsoleUser> user = access.user(call.request());
        String signIn = access.tokens().isPresent() ? "token" : access.authenticator() == null ? "closed" : "host";
        return JsonView.of("signIn", signIn)
                .with(
                        "user",
                        user.map(known -> JsonView.of("name", known.name())
                                .with("tenant", known.tenant())
                                .with("role", known.role())))
                .with("notice", user.isPresent() ? notice : "");
    }

    private WebResponse signIn(ApiCall call) {
        String token = call.body(fields -> fields.get("token").required().text().orElse(null));
        return access.tokens()
                .flatMap(tokens -> tokens.signIn(token.strip()))
                .map(session -> cookie(call, session))
                .orElseThrow(() -> new HttpError(401, "the token is wrong, has expired or has been used"));
    }

    private WebResponse signOut(ApiCall call) {
        access.signOut(call.request());
        return cookie(call, "; Max-Age=0");
    }

    /** With no path, a browser keeps the cookie for this API alone, wherever a server or proxy has mounted it. */
    private static WebResponse cookie(ApiCall call, String value) {
        boolean secure = call.request().headers().getOrDefault("Origin", "").startsWith("https:");
        return JsonView.noContent()
                .withHeader(
                        "Set-Cookie",
                        TokenAuthenticator.COOKIE + "=" + value + "; HttpOnly; SameSite=Strict"
                                + (secure ? "; Secure" : ""));
    }
}
