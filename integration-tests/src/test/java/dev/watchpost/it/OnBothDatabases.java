package dev.watchpost.it;

import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentContext;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.alert.Notification;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.testkit.TestRuntime;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trigger.Event;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs a test class on SQLite and on PostgreSQL, with a runtime on a hand-cranked clock. */
@ParameterizedClass
@MethodSource("databases")
abstract class OnBothDatabases {
    /** A Monday, 08:00 in New York. */
    static final Instant START = Instant.parse("2026-03-02T13:00:00Z");

    @Parameter
    Db db;

    @TempDir(factory = FolderInMemory.class)
    Path folder;

    @RegisterExtension
    final TestRuntime test = TestRuntime.at(START);

    Db.Place place;
    JdbcStore store;

    static List<Db> databases(TestInfo info) {
        boolean sqliteOnly = info.getTestClass().orElseThrow().isAnnotationPresent(NotAboutStorage.class)
                && !Boolean.getBoolean("test.slow");
        return sqliteOnly ? List.of(Db.SQLITE) : List.of(Db.values());
    }

    @BeforeEach
    final void openStore() {
        use(db.migratedPlace(folder));
    }

    /** For a test of the migration itself. */
    final void startWithNoTables() {
        use(db.newPlace(folder));
    }

    private void use(Db.Place chosen) {
        place = chosen;
        store = place.store();
        test.on(store);
    }

    /** An agent from its front matter. */
    static AgentDefinition agent(String slug, String frontMatter) {
        return AgentFiles.parse(
                slug + ".md", "---\nchannel: \"#alerts\"\n" + frontMatter.strip() + "\n---\nDo the work.\n");
    }

    /** An agent whose work is this code. */
    static Agent inJava(AgentDefinition definition, Function<AgentContext, String> work) {
        return new Agent() {
            @Override
            public AgentDefinition definition() {
                return definition;
            }

            @Override
            public String run(AgentContext context) {
                return work.apply(context);
            }
        };
    }

    static Event updated(Object ticket) {
        return updated(ticket, "open");
    }

    static Event updated(Object ticket, String status) {
        return Event.of("ticket_updated", Map.of("ticket", Map.of("id", ticket, "status", status)));
    }

    List<TrailEntry.Outcome> trail(Object subject) {
        return test.runtime().explain(subject).stream().map(TrailEntry::outcome).toList();
    }

    List<String> postedTitles() {
        return test.notifier().posted().stream().map(Notification::title).toList();
    }
}
