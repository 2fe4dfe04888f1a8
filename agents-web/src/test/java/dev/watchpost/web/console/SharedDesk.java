package dev.watchpost.web.console;

import static dev.watchpost.testkit.ScriptedReply.say;

import dev.watchpost.AgentRuntime;
import dev.watchpost.alert.SubjectDetails;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.tools.SqlData;
import dev.watchpost.web.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.sqlite.SQLiteDataSource;

/** One runtime and console for a whole test run, on a help desk whose tickets 201 to 207 are open and 208 is closed. */
record SharedDesk(AgentRuntime runtime, TestServer server, TokenAuthenticator tokens, Path database)
        implements AutoCloseable {
    static SharedDesk of(ExtensionContext context) {
        return context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .computeIfAbsent(SharedDesk.class, key -> start(), SharedDesk.class);
    }

    private static SharedDesk start() {
        try {
            Path database = Files.createTempFile("desk", ".db");
            SQLiteDataSource tickets = new SQLiteDataSource();
            tickets.setUrl("jdbc:sqlite:" + database);
            try (Connection connection = tickets.getConnection();
                    Statement sql = connection.createStatement()) {
                sql.execute("CREATE TABLE tickets (id INTEGER, status TEXT, customer TEXT)");
                for (int id = 201; id <= 208; id++) {
                    sql.execute("INSERT INTO tickets VALUES (%d, '%s', 'Customer %d')"
                            .formatted(id, id < 208 ? "open" : "closed", id));
                }
            }
            AgentRuntime runtime = Bakery.open(AgentRuntime.builder())
                    .store(JdbcStore.temporary())
                    .notifier(new RecordingNotifier())
                    .model(ScriptedModel.reacting(turn -> say("A scripted answer")))
                    .data(SqlData.readOnly(tickets).allow("tickets").build())
                    .subjects((tenant, subject) ->
                            Optional.of(SubjectDetails.none()).filter(details -> subject.matches("20[1-8]")))
                    .drainTime(Duration.ofSeconds(1))
                    .build();
            runtime.start();
            TokenAuthenticator tokens = TokenAuthenticator.builder().build();
            OperatorConsole console =
                    OperatorConsole.builder(runtime).authenticator(tokens).build();
            return new SharedDesk(runtime, TestServer.start(TestServer.Kind.JDK, "/ops", console), tokens, database);
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
        runtime.close();
        Files.delete(database);
    }
}
