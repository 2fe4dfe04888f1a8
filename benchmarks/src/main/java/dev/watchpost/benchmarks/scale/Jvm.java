package dev.watchpost.benchmarks.scale;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.benchmarks.Checks;
import dev.watchpost.internal.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a measurement in a JVM of its own, with a small heap, and reads what it prints. */
final class Jvm {
    private Jvm() {}

    /** The JSON lines of its standard output. It must end with status 0, which it does not if it runs out of heap. */
    static List<JsonNode> run(Class<?> main, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        // The demo would take a Slack token or a model's key from there.
        builder.environment().clear();
        Process process = builder.start();
        try (BufferedReader output = process.inputReader(StandardCharsets.UTF_8)) {
            List<String> lines = output.lines().toList();
            Checks.same("the exit status of " + main.getSimpleName(), 0, process.waitFor());
            return lines.stream().map(Json::parse).toList();
        } finally {
            process.destroy();
        }
    }

    /** The MiB of this JVM's heap that survive a full collection. */
    static double liveHeap() {
        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        memory.gc();
        return memory.getHeapMemoryUsage().getUsed() / (1024.0 * 1024);
    }
}
