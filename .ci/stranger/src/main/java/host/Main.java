package host;

import dev.watchpost.AgentRuntime;
import dev.watchpost.alert.SendResult;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.run.Run;
import dev.watchpost.store.Query;
import java.nio.file.Path;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.sqlite.SQLiteDataSource;

/** Runs the README's example, and prints what it left in the store. */
public final class Main {
    public static void main(String[] arguments) throws SQLException {
        // The README's agent has no model and this ticket is not urgent, so neither Anthropic nor Slack is called.
        Quickstart.run(ticket42(Path.of("tickets.db"), "open"), "made-up-key", "made-up-model", "xoxb-made-up");

        try (var reader = AgentRuntime.builder()
                .store(JdbcStore.sqlite(Path.of("watchpost.db")))
                .notifier(message -> new SendResult.Rejected("this node only reads"))
                .workers(0)
                .build()) {
            reader.start();
            for (Run run : reader.runs().list(Query.all().subject("42")).items()) {
                System.out.println(where() + ": " + run.status() + " " + run.reason().orElseThrow());
            }
        }
    }

    static String where() {
        return "JDK " + Runtime.version().feature() + ", "
                + (AgentRuntime.class.getModule().isNamed() ? "module" : "class") + " path";
    }

    static DataSource ticket42(Path file, String status) throws SQLException {
        var tickets = new SQLiteDataSource();
        tickets.setUrl("jdbc:sqlite:" + file);
        try (var connection = tickets.getConnection();
                var statement = connection.createStatement()) {
            statement.execute("CREATE TABLE q_conversations (id INTEGER PRIMARY KEY, title TEXT, status TEXT)");
            statement.execute("INSERT INTO q_conversations VALUES (42, 'Card declined', '" + status + "')");
        }
        return tickets;
    }
}
