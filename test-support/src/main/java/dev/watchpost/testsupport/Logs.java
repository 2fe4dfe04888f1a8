package dev.watchpost.testsupport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;

/** Reads the log, which tests write to standard error. */
public final class Logs {
    /** Something that may log. */
    @FunctionalInterface
    public interface Action {
        void run() throws Exception;
    }

    private Logs() {}

    /** What any thread logs while the action runs. */
    public static String during(Action action) throws Exception {
        PrintStream standardError = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, UTF_8));
        try {
            action.run();
        } finally {
            System.setErr(standardError);
        }
        return log.toString(UTF_8);
    }
}
