package dev.watchpost.it.guards;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a main class in a JVM of its own, for settings that cannot be changed in a running one. */
final class ChildJvm {
    private ChildJvm() {}

    /** All that it printed, once it has ended well. Its only argument is the folder. */
    static String run(Class<?> main, Path folder, String... options) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(options));
        command.addAll(
                List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path")));
        command.addAll(List.of(main.getName(), folder.toString()));
        Path log = folder.resolve("output.txt");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        boolean ended = process.waitFor(3, TimeUnit.MINUTES);
        int status = process.destroyForcibly().waitFor();
        String output = new String(Files.readAllBytes(log), UTF_8);
        assertThat(ended && status == 0)
                .as(() -> output.substring(Math.max(0, output.length() - 6_000)))
                .isTrue();
        return output;
    }
}
