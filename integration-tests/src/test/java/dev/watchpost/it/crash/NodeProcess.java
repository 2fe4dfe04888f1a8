package dev.watchpost.it.crash;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One {@link CrashNode} or {@link RollingNode}, as the test sees it. */
final class NodeProcess {
    private final Process process;
    private final Thread reader;
    private volatile int port;

    NodeProcess(Class<?> main, List<String> arguments, Path log, Reports reports) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-BytecodeVerificationRemote",
                "-Xmx256m",
                // The driver unpacks its native library there, and a killed JVM cannot tidy up.
                "-Djava.io.tmpdir=" + log.getParent(),
                "-Dsun.net.httpserver.nodelay=true",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(arguments);
        try {
            process = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()))
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        reader = new Thread(() -> read(reports));
        reader.start();
    }

    private void read(Reports reports) {
        try (BufferedReader lines = process.inputReader(UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                String[] words = line.split(" ", -1);
                if (words[0].equals("port")) {
                    port = Integer.parseInt(words[1]);
                } else if (words.length == 3) {
                    reports.add(process.pid(), words[0], words[1], Long.parseLong(words[2]));
                }
            }
        } catch (IOException killed) {
            // Its output ends with it.
        }
    }

    long pid() {
        return process.pid();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    boolean isReady() {
        return port != 0 && process.isAlive();
    }

    URI webhook() {
        return URI.create("http://127.0.0.1:" + port + "/webhooks/events");
    }

    void kill() throws InterruptedException {
        process.toHandle().destroyForcibly();
        process.waitFor();
        reader.join();
    }

    /** Ends its input, and waits for it to go. */
    void shutDown() throws IOException, InterruptedException {
        process.getOutputStream().close();
        process.waitFor();
        reader.join();
    }

    void signal(String name) throws IOException, InterruptedException {
        new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                .start()
                .waitFor();
    }
}
