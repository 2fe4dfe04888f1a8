package dev.watchpost.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.api.ListingFile.Update;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compiles a small library before and after one edit, to show what the check refuses and what it lets pass. */
class ListingTest {
    private static final Map<String, String> LIBRARY = Map.of(
            "module-info",
            "module lib { requires java.desktop; exports lib; }",
            "lib/Plug",
            "package lib; public interface Plug { void send(String text); default int pace() { return 0; } }",
            "lib/View",
            "package lib;\n/** Hosts do not\n * implement it. */\npublic interface View { String id(); }",
            "lib/Door",
            """
            package lib;
            public final class Door {
                public static final int MAX = 10;
                public enum State { OPEN, SHUT }
                public record Size(int width) {}
                public java.util.List<String> names(int most) { return null; }
                public static void knock() {}
                private int hidden;
            }""",
            "lib/internal/Row",
            "package lib.internal; public class Row { public int cell; }");

    @TempDir
    static Path scratch;

    private static Listing released;

    @BeforeAll
    static void release() throws IOException {
        released = edited("", "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    public static void knock | static void knock        | changed: lib.Door static knock(): void
                    static void knock        | void knock               | changed: lib.Door static knock(): void
                    knock()                  | knock() throws Exception | changed: lib.Door static knock(): void
                    names(int                | names(long               | changed: lib.Door names(int)
                    List<String>             | List<Integer>            | changed: lib.Door names(int)
                    MAX = 10                 | MAX = 11                 | changed: lib.Door static final MAX
                    OPEN, SHUT               | OPEN                     | changed: lib.Door$State constant SHUT
                    int width                | int width, int height    | changed: lib.Door$Size new(int)
                    public interface View    | interface View           | changed: lib.View id()
                    exports lib;             | exports lib to java.sql; | changed: lib.Plug interface
                    module lib               | module other             | changed: lib module
                    text);                   | text); void stop();      | implement it: lib.Plug abstract stop()
                    interface Plug           | interface Plug extends Runnable | implement it: lib.Plug abstract run()
                    default int pace() { return 0; } | int pace();      | implement it: lib.Plug abstract pace()
                    """)
    void aBreakFailsAndAnOrdinaryUpdateDoesNotTakeIt(String before, String after, String complaint) throws IOException {
        Listing current = edited(before, after);
        ListingFile file = checkedIn();

        assertThatThrownBy(() -> file.check(current, Update.NOTHING)).hasMessageContaining(complaint);
        assertThatThrownBy(() -> file.check(current, Update.ADDITIONS)).hasMessageContaining(complaint);
        assertThat(file.path()).hasContent(released.text());

        file.check(current, Update.EVERYTHING);
        file.check(current, Update.NOTHING);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    private int hidden; | public void lock() {}             | lib.Door lock(): void
                    OPEN, SHUT          | OPEN, AJAR, SHUT                  | lib.Door$State constant AJAR
                    text);              | text); default void stop() {}     | lib.Plug stop(): void
                    String id();        | String id(); String name();       | lib.View name(): String
                    private int hidden; | public interface Bell { void ring(); } | lib.Door$Bell abstract ring()
                    """)
    void anAdditionFailsUntilItIsListed(String before, String after, String addition) throws IOException {
        Listing current = edited(before, after);
        ListingFile file = checkedIn();

        assertThatThrownBy(() -> file.check(current, Update.NOTHING)).hasMessageContainingAll("api/update", addition);

        file.check(current, Update.ADDITIONS);
        file.check(current, Update.NOTHING);
    }

    @Test
    void whatHostsCannotSeeMayChange() throws IOException {
        assertThat(edited("int hidden", "long other")).isEqualTo(released);
        assertThat(edited("int cell", "long other")).isEqualTo(released);
        assertThat(leaks(released)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    List<String> | List<? extends lib.internal.Row[]>  | lib.Door names(int)
                    class Door   | class Door extends lib.internal.Row | lib.Door extends lib.internal.Row
                    int most     | javax.swing.Icon most               | lib.Door names(javax.swing.Icon)
                    exports lib; | exports lib; exports lib.internal;  | lib.internal.Row class
                    """)
    void anInternalOrForeignTypeIsRefused(String before, String after, String leak) throws IOException {
        assertThat(leaks(edited(before, after))).anyMatch(line -> line.startsWith(leak));
    }

    private static List<String> leaks(Listing listing) {
        return listing.leaks(listing.linesByName().keySet(), PublicApiTest.ALLOWED_EVERYWHERE);
    }

    private static ListingFile checkedIn() throws IOException {
        return new ListingFile(Files.writeString(Files.createTempFile(scratch, "lib", ".txt"), released.text()));
    }

    private static Listing edited(String before, String after) throws IOException {
        assertThat(LIBRARY.values()).anyMatch(source -> source.contains(before));
        Path folder = Files.createTempDirectory(scratch, "agents-");
        Path classes = folder.resolve("target/classes");
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-Xlint:none", "-d", classes.toString()));
        for (Map.Entry<String, String> source : LIBRARY.entrySet()) {
            Path file = folder.resolve("src/main/java/" + source.getKey() + ".java");
            Files.createDirectories(file.getParent());
            arguments.add(Files.writeString(file, source.getValue().replace(before, after))
                    .toString());
        }
        ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
        assertThat(javac.run(System.out, System.err, arguments.toArray(String[]::new)))
                .isZero();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
            return Listing.of(new PublishedModule(folder, loader));
        }
    }
}
