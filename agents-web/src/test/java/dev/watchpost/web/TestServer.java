package dev.watchpost.web;

import static org.assertj.core.api.Assertions.assertThatCode;

import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.eclipse.jetty.ee11.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;

/** A handler mounted on a real server on loopback, and a client for it. */
public final class TestServer implements AutoCloseable {
    public static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public enum Kind {
        JDK,
        JETTY
    }

    private final String base;
    private final AutoCloseable server;

    private TestServer(int port, String mount, AutoCloseable server) {
        this.base = "http://localhost:" + port + mount;
        this.server = server;
    }

    /** Starts a server; the mount is a path such as {@code /watchpost}, or empty for the root. */
    public static TestServer start(Kind kind, String mount, WebHandler handler) throws Exception {
        InetSocketAddress loopback = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        if (kind == Kind.JETTY) {
            Server jetty = new Server(loopback);
            ServletContextHandler context = new ServletContextHandler("/app");
            context.addServlet(new WatchpostServlet(handler), mount.isEmpty() ? "/" : mount + "/*");
            jetty.setHandler(context);
            jetty.start();
            return new TestServer(jetty.getURI().getPort(), "/app" + mount, jetty::stop);
        }
        HttpServer jdk = HttpServer.create(loopback, 0);
        jdk.createContext(mount.isEmpty() ? "/" : mount, new JdkHttpHandler(handler));
        ExecutorService threads = Executors.newCachedThreadPool();
        jdk.setExecutor(threads);
        jdk.start();
        return new TestServer(jdk.getAddress().getPort(), mount, () -> {
            jdk.stop(0);
            threads.shutdownNow();
        });
    }

    public URI uri(String path) {
        return URI.create(base + path);
    }

    HttpResponse<String> post(String path, Delivery delivery) throws Exception {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(uri(path)).POST(HttpRequest.BodyPublishers.ofString(delivery.body()));
        request.header(
                "Content-Type",
                delivery.body().startsWith("payload=") ? "application/x-www-form-urlencoded" : "application/json");
        delivery.headers().forEach(request::header);
        return send(request);
    }

    public HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        return CLIENT.send(request.timeout(Duration.ofSeconds(30)).build(), HttpResponse.BodyHandlers.ofString());
    }

    @Override
    public void close() {
        assertThatCode(server::close).doesNotThrowAnyException();
    }
}
