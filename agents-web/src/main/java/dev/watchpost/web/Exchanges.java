package dev.watchpost.web;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** What serving a request comes to on any server. */
final class Exchanges {
    private static final int MAX_DISCARDED_BYTES = 32 << 20;

    private Exchanges() {}

    static WebResponse notFound() {
        return WebResponse.error(404, "not_found", "there is nothing at this path");
    }

    /** Sends a browser from {@code /watchpost} to {@code /watchpost/}, where a page's relative links work. */
    static WebResponse toFolder(String rawPath) {
        return WebResponse.of(307, "text/plain", "")
                .withHeader("Location", "." + rawPath.substring(rawPath.lastIndexOf('/')) + "/");
    }

    /**
     * Writes a body, then reads on in a request that was refused unread. Most clients send everything before they
     * listen, and would see a reset connection in place of the refusal.
     */
    static void finish(WebResponse response, OutputStream out, InputStream unread) throws IOException {
        response.body().writeTo(out);
        out.flush();
        if (response.status() >= 400) {
            discard(unread);
        }
    }

    private static void discard(InputStream unread) {
        byte[] buffer = new byte[8192];
        try {
            for (int total = 0, read = 0; read >= 0 && total < MAX_DISCARDED_BYTES; total += read) {
                read = unread.read(buffer);
            }
        } catch (IOException expected) {
            // The client took the answer and left.
        }
    }
}
