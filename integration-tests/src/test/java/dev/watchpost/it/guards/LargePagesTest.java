package dev.watchpost.it.guards;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.AgentRuntime;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.run.Run;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.ScriptedReply;
import dev.watchpost.testkit.TestRuntime;
import dev.watchpost.testsupport.Postgres;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trigger.Event;
import dev.watchpost.web.WebHandler;
import dev.watchpost.web.WebRequest;
import dev.watchpost.web.console.ConsoleUser;
import dev.watchpost.web.console.OperatorConsole;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.ds.PGSimpleDataSource;

/** Lists of events and runs that together are larger than a heap of 256 MiB can show, in a JVM that has just that. */
@Tag("slow")
class LargePagesTest {
    @Test
    void onSqlite(@TempDir Path folder) throws Exception {
        runChild(folder, "");
    }

    @Test
    void onPostgres(@TempDir Path folder) throws Exception {
        runChild(folder, Postgres.newDatabase().getUrl());
    }

    private static void runChild(Path folder, String url) throws Exception {
        assertThat(ChildJvm.run(Child.class, folder, "-Xmx256m", "-XX:+ExitOnOutOfMemoryError", "-Dstore.url=" + url))
                .contains("all listed");
    }

    static final class Child {
        private Child() {}

        public static void main(String[] args) {
            TestRuntime test = TestRuntime.at(Senders.NOW);
            if (!System.getProperty("store.url").isEmpty()) {
                PGSimpleDataSource postgres = new PGSimpleDataSource();
                postgres.setUrl(System.getProperty("store.url"));
                postgres.setUser("postgres");
                test.on(JdbcStore.of(postgres));
            }
            AgentDefinition agent = AgentFiles.parse("a.md", "---\ntriggers: [{event: e, subject: id}]\n---\nRead.");
            try (AgentRuntime runtime =
                    test.start(builder -> builder.model(ScriptedModel.reacting(turn -> ScriptedReply.say("Read.")))
                            .agents(agent))) {
                Object nested = Stream.<Object>iterate(1, inner -> Map.of("a", inner))
                        .skip(10)
                        .findFirst()
                        .orElseThrow();
                listsAll(test, "plain", 20, "x".repeat(1_000_000));
                listsAll(test, "chinese", 20, "票".repeat(1_000_000));
                listsAll(test, "empty-objects", 10, Collections.nCopies(300_000, Map.of()));
                listsAll(test, "nested", 10, Collections.nCopies(15_000, nested));
                assertThat(runtime.health().owedWork()).isZero();
            }
            System.out.println("all listed");
        }

        private static void listsAll(TestRuntime test, String subject, int count, Object large) {
            for (int i = 0; i < count; i++) {
                test.publish(Event.of("e", Map.of("id", subject, "large", large)));
            }
            AgentRuntime runtime = test.runtime();

            shortPagesMissNone(query -> runtime.runs().list(query).map(Run::id), subject, count);
            shortPagesMissNone(query -> runtime.events(query).map(Event::id), subject, count);

            assertThat(runtime.explain(subject))
                    .as(subject)
                    .filteredOn(entry -> entry.outcome() == TrailEntry.Outcome.RUN_SUCCEEDED)
                    .hasSize(count);

            WebHandler console = OperatorConsole.builder(runtime)
                    .authenticator(request -> Optional.of(ConsoleUser.viewer("ana")))
                    .build();
            for (String path : List.of("/api/runs", "/api/events", "/api/watchers")) {
                WebRequest request =
                        WebRequest.of("GET", path, "subject=" + subject, Map.of(), InputStream.nullInputStream());
                assertThat(console.handle(request).orElseThrow().status())
                        .as("%s of %s", path, subject)
                        .isEqualTo(200);
            }
        }

        private static void shortPagesMissNone(Function<Query, Page<?>> listIds, String subject, int count) {
            Query query = Query.all().subject(subject);
            Page<?> page = listIds.apply(query);
            assertThat(page.items()).as(subject).hasSizeBetween(1, count - 1);
            List<Object> ids = new ArrayList<>(page.items());
            while (page.next() != null) {
                page = listIds.apply(query.after(page.next()));
                ids.addAll(page.items());
            }
            assertThat(ids).as(subject).hasSize(count).doesNotHaveDuplicates();
        }
    }
}
