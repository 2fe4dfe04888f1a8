package dev.watchpost.it.guards;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A loopback server that gives every request the same answer. It lasts as long as its JVM, since a fuzzer has no end. */
final class CannedService {
    private static final Pattern FIRST_LINE = Pattern.compile("([2-5][0-9]{2}) ?([ -~]*)");
    private static final String LENGTH = "content-length:";

    private final ServerSocket server;
    private volatile byte[] answer = {};

    CannedService() {
        try {
            server = new ServerSocket(0, 0, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Thread thread = new Thread(this::serve, "canned-service");
        thread.setDaemon(true);
        thread.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getLocalPort() + "/";
    }

    /**
     * Answers so from now on, and gives the status.
     *
     * @param firstLine a status and perhaps a Retry-After; anything else stands for 200
     */
    int answer(String firstLine, String body) {
        Matcher line = FIRST_LINE.matcher(firstLine);
        int status = line.matches() ? Integer.parseInt(line.group(1)) : 200;
        String wait = line.matches() && !line.group(2).isEmpty() ? "Retry-After: " + line.group(2) + "\r\n" : "";
        answer = ("HTTP/1.1 " + status + " Canned\r\nConnection: close\r\n" + wait + "\r\n" + body).getBytes(UTF_8);
        return status;
    }

    private void serve() {
        while (!server.isClosed()) {
            try (Socket client = server.accept()) {
                skipRequest(new BufferedReader(
                        new InputStreamReader(client.getInputStream(), StandardCharsets.ISO_8859_1)));
                client.getOutputStream().write(answer);
            } catch (IOException e) {
                // A client may hang up once it has seen the status.
            }
        }
    }

    private static void skipRequest(BufferedReader request) throws IOException {
        long length = 0;
        for (String line = request.readLine(); line != null && !line.isEmpty(); line = request.readLine()) {
            if (line.toLowerCase(Locale.ROOT).startsWith(LENGTH)) {
                length = Long.parseLong(line.substring(LENGTH.length()).strip());
            }
        }
        long unused = request.skip(length);
    }
}
