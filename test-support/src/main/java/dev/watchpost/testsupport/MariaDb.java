package dev.watchpost.testsupport;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One real MariaDB server for the test JVM, from {@code mariadbd} on this machine; or the MariaDB or MySQL server whose
 * superuser JDBC URL, with no database and ending in parameters, is in the system property {@code watchpost.test.mysql}.
 */
public final class MariaDb {
    private static final Duration TIME_TO_START = Duration.ofSeconds(60);
    private static @Nullable String serverUrl = System.getProperty("watchpost.test.mysql");

    private MariaDb() {}

    /** Whether tests can run. In CI they must. */
    public static boolean isAvailable() {
        return serverUrl != null || program("mariadbd").isPresent() || "true".equals(System.getenv("CI"));
    }

    /** The superuser's URL of a new, empty database. */
    public static synchronized String newDatabase() {
        String name = "test_" + UUID.randomUUID().toString().replace("-", "");
        try {
            if (serverUrl == null) {
                serverUrl = start();
            }
            try (Connection connection = DriverManager.getConnection(serverUrl);
                    Statement statement = connection.createStatement()) {
                statement.execute("CREATE DATABASE " + name + " CHARACTER SET utf8mb4");
            }
            return serverUrl.replace("/?", "/" + name + "?");
        } catch (IOException | SQLException | InterruptedException e) {
            throw new IllegalStateException("cannot create a test database", e);
        }
    }

    private static String start() throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("mariadb");
        List<String> common = List.of(
                "--no-defaults",
                "--datadir=" + folder.resolve("data"),
                "--user=" + System.getProperty("user.name"),
                "--innodb-log-file-size=4M",
                "--innodb-flush-log-at-trx-commit=0");
        launch(folder, "mariadb-install-db", common, "--auth-root-authentication-method=normal", "--skip-test-db")
                .waitFor();
        int port;
        try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Process server = launch(
                folder,
                "mariadbd",
                common,
                "--bind-address=127.0.0.1",
                "--port=" + port,
                "--socket=" + folder.resolve("socket"));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(server, folder)));
        String url = "jdbc:mariadb://127.0.0.1:" + port + "/?user=root&sslMode=disable";
        long deadline = System.nanoTime() + TIME_TO_START.toNanos();
        while (System.nanoTime() < deadline && !server.waitFor(100, TimeUnit.MILLISECONDS)) {
            if (Files.readString(folder.resolve("log")).contains("ready for connections")) {
                return url;
            }
        }
        throw new IllegalStateException("MariaDB did not start: " + Files.readString(folder.resolve("log")));
    }

    private static Process launch(Path folder, String name, List<String> common, String... more) throws IOException {
        List<String> command = new ArrayList<>(common);
        command.add(
                0,
                program(name)
                        .orElseThrow(() -> new IllegalStateException("install mariadb-server"))
                        .toString());
        command.addAll(List.of(more));
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
    }

    private static void stop(Process server, Path folder) {
        server.destroyForcibly().onExit().join();
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Optional<Path> program(String name) {
        return Stream.of((System.getenv("PATH") + File.pathSeparator + "/usr/sbin").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
