package dev.watchpost.web.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.watchpost.internal.Text;
import dev.watchpost.web.WebHandler;
import dev.watchpost.web.WebRequest;
import dev.watchpost.web.WebResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The console's page, scripts and styles, and the OpenAPI file. They hold no data, so anyone may read them. */
final class StaticFiles implements WebHandler {
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            + "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
    private static final Pattern OWN_FILE = Pattern.compile("/assets/((?:[a-z-]+/)*[a-z-]+\\.(?:js|css|svg))");
    static final Map<String, String> PAGES = Map.of("/", "index.html", "/openapi.yaml", "openapi.yaml");
    private static final Map<String, String> LIBRARIES = Map.of(
            "/assets/vendor/preact.js", "META-INF/resources/webjars/preact/10.27.2/dist/preact.module.js",
            "/assets/vendor/hooks.js", "META-INF/resources/webjars/preact/10.27.2/hooks/dist/hooks.module.js",
            "/assets/vendor/sortable.js", "META-INF/resources/webjars/sortablejs/1.15.6/modular/sortable.esm.js",
            "/assets/vendor/htm.js", "META-INF/resources/_static/htm/3.1.1/dist/htm.module.js");
    private static final Map<String, String> TYPES = Map.of(
            "html",
            "text/html",
            "js",
            "text/javascript",
            "css",
            "text/css",
            "svg",
            "image/svg+xml",
            "yaml",
            "application/yaml");

    @Override
    public Optional<WebResponse> handle(WebRequest request) {
        if (!request.method().equals("GET") && !request.method().equals("HEAD")) {
            return Optional.empty();
        }
        String library = LIBRARIES.get(request.path());
        if (library != null) {
            // Preact's hooks import it by a bare name. An import map would resolve that, but is an inline script.
            return read(StaticFiles.class.getClassLoader().getResourceAsStream(library))
                    .map(text -> respond(request, library, text.replace("from\"preact\"", "from\"./preact.js\"")));
        }
        Matcher own = OWN_FILE.matcher(request.path());
        return Optional.ofNullable(own.matches() ? own.group(1) : PAGES.get(request.path()))
                .flatMap(file ->
                        read(StaticFiles.class.getResourceAsStream(file)).map(text -> respond(request, file, text)));
    }

    private static WebResponse respond(WebRequest request, String file, String text) {
        String tag = '"' + Text.sha256(text) + '"';
        boolean cached = tag.equals(request.headers().get("If-None-Match"));
        String type = TYPES.get(file.substring(file.lastIndexOf('.') + 1)) + "; charset=utf-8";
        return WebResponse.of(cached ? 304 : 200, type, cached ? "" : text)
                .withHeader("ETag", tag)
                .withHeader("Cache-Control", "no-cache")
                .withHeader("Content-Security-Policy", POLICY)
                .withHeader("Referrer-Policy", "same-origin");
    }

    private static Optional<String> read(@Nullable InputStream resource) {
        try (resource) {
            return resource == null ? Optional.empty() : Optional.of(new String(resource.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
