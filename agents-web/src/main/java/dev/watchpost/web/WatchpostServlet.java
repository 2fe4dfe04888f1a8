package dev.watchpost.web;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.MappingMatch;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Mounts a handler in a Jakarta servlet container, under a mapping such as {@code /watchpost/*}. No filter in front of
 * it may read the body or a form parameter: signatures are over the raw bytes. Thread-safe.
 */
@SuppressWarnings("exports") // Only a host that has the servlet API uses this class.
public final class WatchpostServlet extends HttpServlet {
    private final transient WebHandler handler;

    /** An adapter that answers 404 where the handler has no answer. */
    public WatchpostServlet(WebHandler handler) {
        this.handler = handler;
    }

    @Override
    protected void service(HttpServletRequest in, HttpServletResponse out) throws IOException {
        Map<String, List<String>> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Collections.list(in.getHeaderNames()).forEach(name -> headers.put(name, Collections.list(in.getHeaders(name))));
        WebRequest request =
                WebRequest.of(in.getMethod(), pathBelowMount(in), in.getQueryString(), headers, in.getInputStream());

        WebResponse response = pathBelowMount(in).isEmpty() && in.getMethod().equals("GET")
                ? Exchanges.toFolder(in.getRequestURI())
                : handler.handle(request).orElseGet(Exchanges::notFound);

        out.setStatus(response.status());
        response.headers().forEach(out::setHeader);
        response.length().ifPresent(out::setContentLength);
        Exchanges.finish(response, out.getOutputStream(), in.getInputStream());
    }

    private static String pathBelowMount(HttpServletRequest request) {
        return request.getHttpServletMapping().getMappingMatch() == MappingMatch.PATH
                ? requireNonNullElse(request.getPathInfo(), "")
                : request.getServletPath();
    }
}
