package dev.watchpost.it.guards;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.watchpost.internal.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An HTTP server and a mail relay on the loopback address, which refuse everything and quote the credentials they got. */
final class EchoServers implements AutoCloseable {
    /** Every credential that was quoted. */
    final List<String> echoed = new CopyOnWriteArrayList<>();

    /** The status of the refusals. */
    volatile int status;

    /** What a Salesforce login is given; if empty, it is refused. */
    volatile String accessToken = "";

    private final HttpServer http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final ServerSocket smtp = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());

    EchoServers() throws IOException {
        http.createContext("/", this::refuse);
        http.start();
        Thread relay = new Thread(this::relay);
        relay.setDaemon(true);
        relay.start();
    }

    String url() {
        return "http://localhost:" + http.getAddress().getPort();
    }

    int smtpPort() {
        return smtp.getLocalPort();
    }

    private void refuse(HttpExchange exchange) throws IOException {
        String sent = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        boolean login = exchange.getRequestURI().getPath().endsWith("/token");
        if (login && !accessToken.isEmpty()) {
            reply(exchange, 200, Map.of("access_token", accessToken, "instance_url", url()));
            return;
        }
        String echo = login
                ? sent.substring(sent.lastIndexOf('=') + 1)
                : Stream.of("Authorization", "x-api-key")
                        .flatMap(name ->
                                Stream.ofNullable(exchange.getRequestHeaders().getFirst(name)))
                        .map(value -> value.replace("Bearer ", ""))
                        .collect(Collectors.joining());
        echoed.add(echo);
        boolean model = exchange.getRequestURI().getPath().startsWith("/v1");
        Object error = model ? Map.of("message", "Refused " + echo, "type", echo, "code", echo) : echo;
        exchange.getResponseHeaders().set("Location", "/" + echo);
        reply(exchange, status, Map.of("ok", false, "error", error, "errorCode", echo, "message", echo));
    }

    private static void reply(HttpExchange exchange, int status, Object body) throws IOException {
        try (exchange) {
            byte[] bytes = Json.write(body).getBytes(UTF_8);
            exchange.getResponseHeaders().set("Connection", "close");
            exchange.sendResponseHeaders(status, bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }

    private void relay() {
        while (!smtp.isClosed()) {
            try (Socket client = smtp.accept()) {
                BufferedReader lines = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
                say(client, "220 echo");
                lines.readLine();
                say(client, "250-echo\r\n250 AUTH PLAIN");
                String encoded = lines.readLine().substring("AUTH PLAIN ".length());
                String login = new String(Base64.getDecoder().decode(encoded), UTF_8);
                String password = login.substring(login.lastIndexOf('\0') + 1);
                echoed.add(password);
                say(client, "535 Refused " + password);
            } catch (IOException expected) {
                // The client left, or the relay was closed.
            }
        }
    }

    private static void say(Socket client, String line) throws IOException {
        client.getOutputStream().write((line + "\r\n").getBytes(UTF_8));
    }

    @Override
    public void close() throws IOException {
        http.stop(0);
        smtp.close();
    }
}
