package dev.watchpost.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A Java source file that runs in a JVM of its own, with the tests' class path, and is typed at. */
final class Terminal implements AutoCloseable {
    private final Process process;
    private final PrintWriter keyboard;
    private final BufferedReader screen;

    private Terminal(Process process) {
        this.process = process;
        this.keyboard = new PrintWriter(process.outputWriter(UTF_8), true);
        this.screen = process.inputReader(UTF_8);
    }

    static Terminal start(Path folder, String source, Map<String, String> environment) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        var command = new ProcessBuilder(
                        java, "-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path"), source)
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        command.environment().putAll(environment);
        Process process = command.start();
        // A line that never comes must not hang the build.
        CompletableFuture.delayedExecutor(3, MINUTES).execute(process::destroyForcibly);
        return new Terminal(process);
    }

    void type(String line) {
        keyboard.println(line);
    }

    List<String> nextLines(int count) throws IOException {
        List<String> lines = new ArrayList<>();
        while (lines.size() < count) {
            String line = screen.readLine();
            assertThat(line).as("the line after %s", lines).isNotNull();
            lines.add(withoutPrompts(line));
        }
        return lines;
    }

    /** Ends the input, and gives the lines that have not been read. */
    List<String> finish() throws InterruptedException {
        keyboard.close();
        List<String> rest = screen.lines()
                .map(Terminal::withoutPrompts)
                .filter(line -> !line.isEmpty())
                .toList();
        assertThat(process.waitFor()).as("exit status").isZero();
        return rest;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private static String withoutPrompts(String line) {
        return line.replaceFirst("^(> )+", "");
    }
}
