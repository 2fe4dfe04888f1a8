package dev.watchpost.notifiers;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;

/** A server on a loopback port that answers each JSON post with a status. */
abstract class LoopbackService implements AutoCloseable {
    private final HttpServer server;
    private final String path;
    private volatile int nextStatus;

    LoopbackService(String path) {
        this.path = path;
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext(path, this::handle);
        server.start();
    }

    abstract int accept(Map<String, List<String>> headers, byte[] body) throws IOException;

    final String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + path;
    }

    /** Has one request do nothing but get this status. */
    final void answerNext(int status) {
        nextStatus = status;
    }

    private synchronized void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            boolean isJsonPost = exchange.getRequestMethod().equals("POST")
                    && "application/json".equals(exchange.getRequestHeaders().getFirst("Content-Type"));
            int status = nextStatus != 0 ? nextStatus : isJsonPost ? accept(exchange.getRequestHeaders(), body) : 400;
            nextStatus = 0;
            exchange.sendResponseHeaders(status, -1);
        }
    }

    @Override
    public final void close() {
        server.stop(0);
    }
}
