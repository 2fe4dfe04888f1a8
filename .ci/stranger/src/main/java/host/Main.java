package host;

import dev.watchpost.AgentRuntime;
import dev.watchpost.alert.SendResult;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.run.Run;
import dev.watchpost.store.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.sqlite.SQLiteDataSource;

/** Runs the README's example, and prints what it left in the store. */
public final class Main {
    public static void main(String[] arguments) throws IOException, SQLException {
        Quickstart.run(urgentTicket(Path.of("tickets.db")));

        try (var reader = AgentRuntime.builder()
                .store(JdbcStore.sqlite(Path.of("watchpost.db")))
                .notifier(message -> new SendResult.Rejected("this node only reads"))
                .workers(0)
                .build()) {
            reader.start();
            for (Run run : reader.runs().list(Query.all().subject("42")).items()) {
                System.out.println(
                        where() + ": " + run.status() + " " + run.reason().orElseThrow());
            }
        }
    }

    static String where() {
        return "JDK " + Runtime.version().feature() + ", "
                + (AgentRuntime.class.getModule().isNamed() ? "module" : "class") + " path";
    }

    static DataSource urgentTicket(Path file) throws IOException, SQLException {
        var tickets = new SQLiteDataSource();
        tickets.setUrl("jdbc:sqlite:" + file);
        try (var connection = tickets.getConnection();
                var statement = connection.createStatement()) {
            statement.execute("CREATE TABLE tickets (id INTEGER PRIMARY KEY, title TEXT, status TEXT)");
            statement.execute("INSERT INTO tickets VALUES (42, 'Card declined', 'urgent')");
            statement.execute(Files.readString(Path.of("view.sql")));
        }
        return tickets;
    }
}
