package dev.watchpost.it;

import static dev.watchpost.testkit.ScriptedReply.call;
import static dev.watchpost.testkit.ScriptedReply.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.alert.Notification;
import dev.watchpost.model.ChatModel;
import dev.watchpost.run.Run;
import dev.watchpost.run.Step;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.testkit.TestRuntime;
import dev.watchpost.tools.SqlData;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.sqlite.SQLiteDataSource;

class NamedDataTest {
    @RegisterExtension
    final TestRuntime test = TestRuntime.at(OnBothDatabases.START);

    @TempDir
    Path folder;

    private DataSource database(String name) throws SQLException {
        SQLiteDataSource source = new SQLiteDataSource();
        source.setUrl("jdbc:sqlite:" + folder.resolve(name + ".db"));
        execute(
                source,
                "CREATE TABLE IF NOT EXISTS items (id, title DEFAULT '" + name + "', updated_at DEFAULT CURRENT_DATE)");
        return source;
    }

    private static void execute(DataSource source, String sql) throws SQLException {
        try (Connection connection = source.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private void start(ChatModel model, String frontMatter) throws SQLException {
        SqlData tickets = SqlData.readOnly(database("tickets")).allow("items").build();
        SqlData billing = SqlData.readOnly(database("billing")).allow("items").build();
        test.start(builder -> builder.data("billing", billing)
                .data(tickets)
                .model(model)
                .agents(OnBothDatabases.agent("a", "name: A\n" + frontMatter)));
    }

    @Test
    void aPollOfOneSourceWakesAnAgentThatWatchesBoth() throws SQLException {
        start(ScriptedModel.of(), """
                model: none
                triggers: [{kind: billing.poll, with: {view: items}}]
                watch:
                  - {tag: usual, title: "{title} {subject}", sql: "SELECT id AS subject, title FROM items WHERE {{subject id}}"}
                  - {tag: named, title: "{title} {subject}", sql: "SELECT id AS subject, title FROM items WHERE {{subject id}}", data: billing}
                """);
        test.clock().runDue();
        execute(database("tickets"), "INSERT INTO items (id) VALUES (1), (2)");
        execute(database("billing"), "INSERT INTO items (id) VALUES (1)");

        test.clock().advance(Duration.ofSeconds(10));

        assertThat(test.notifier().posted()).extracting(Notification::title).containsExactly("tickets 1", "billing 1");
    }

    @Test
    void aModelQueriesANamedSourceThroughToolsOfThatName() throws SQLException {
        execute(database("billing"), "INSERT INTO items (id) VALUES (1)");
        ScriptedModel model =
                ScriptedModel.of(call("billing_query_data", Map.of("sql", "SELECT title FROM items")), say("Done."));
        start(model, "tools: [billing_query_data, billing_get_schema]");

        Run run = test.run("a");

        assertThat(test.runtime().runs().steps(run.id()))
                .filteredOn(step -> step.kind() == Step.Kind.TOOL)
                .singleElement()
                .satisfies(step -> assertThat(step.output().asText()).contains("\"title\":\"billing\""));
        assertThat(model.requests().get(0).system().toString())
                .contains("billing_query_data runs", "Call billing_get_schema");
    }

    @Test
    void anUnknownSourceIsRefusedWithTheKnownOnes() {
        assertThatThrownBy(() -> start(
                        ScriptedModel.of(),
                        "model: none\nwatch: [{tag: t, title: T, data: biling, sql: SELECT 1 AS subject}]"))
                .hasMessageContainingAll("no data named 'biling'", "billing");
    }
}
