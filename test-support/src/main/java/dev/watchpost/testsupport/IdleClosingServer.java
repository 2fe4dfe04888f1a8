package dev.watchpost.testsupport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;

/**
 * An HTTP server on loopback whose idle connections last no time at all: it answers one request, with no word of
 * closing, and hangs up. A client that pools the connection finds it dead at its next call.
 */
public final class IdleClosingServer implements AutoCloseable {
    private static final String LENGTH = "Content-Length:";

    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final List<String> requests = new CopyOnWriteArrayList<>();

    /** @param answer gives the ASCII body of the reply, from this server's address */
    public IdleClosingServer(UnaryOperator<String> answer) throws IOException {
        String body = answer.apply(url());
        Thread thread = new Thread(() -> serve(body), "idle-closing-server");
        thread.setDaemon(true);
        thread.start();
    }

    public String url() {
        return "http://127.0.0.1:" + listener.getLocalPort();
    }

    /** The first line of each request that arrived. */
    public List<String> requests() {
        return List.copyOf(requests);
    }

    private void serve(String body) {
        while (!listener.isClosed()) {
            try (Socket socket = listener.accept()) {
                var in = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
                List<String> head =
                        in.lines().takeWhile(line -> !line.isEmpty()).toList();
                long length = head.stream()
                        .filter(line -> line.startsWith(LENGTH))
                        .mapToLong(line ->
                                Long.parseLong(line.substring(LENGTH.length()).strip()))
                        .sum();
                if (!head.isEmpty() && in.skip(length) == length) {
                    requests.add(head.get(0));
                    String reply = "HTTP/1.1 200 OK\r\n" + LENGTH + " " + body.length() + "\r\n\r\n" + body;
                    socket.getOutputStream().write(reply.getBytes(ISO_8859_1));
                }
            } catch (IOException closed) {
                return;
            }
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
