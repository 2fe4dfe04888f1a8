package dev.watchpost.demo.desk;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.alert.SubjectLookup;
import dev.watchpost.demo.log.Column;
import dev.watchpost.demo.log.TicketEvent;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.Problem;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.similar.SimilarTickets;
import dev.watchpost.tools.BusinessCalendar;
import dev.watchpost.trigger.Event;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.dbcp2.BasicDataSource;
import org.jdbi.v3.core.Jdbi;

/**
 * A ticket database in a temporary SQLite file, which starts empty and is told a log's events in time order. One thread
 * writes; any may read.
 */
public final class HelpDesk implements AutoCloseable {
    private static final int KEPT_STATEMENTS = 100;

    private final Path folder;
    private final Connection connection;
    private final DeskWriter writer;
    private final BasicDataSource readers = new BasicDataSource();
    private final BusinessCalendar calendar;
    private final WatchSource data;

    private HelpDesk(Path folder, ZoneId zone) throws SQLException, IOException {
        this.folder = folder;
        Path file = folder.resolve("tickets.db");
        // An interrupted command leaves nothing behind either.
        Stream.of(folder, file, folder.resolve("tickets.db-wal"), folder.resolve("tickets.db-shm"))
                .forEach(path -> path.toFile().deleteOnExit());
        String url = "jdbc:sqlite:" + file.toUri();
        connection = DriverManager.getConnection(url);
        try (InputStream schema = requireNonNull(HelpDesk.class.getResourceAsStream("schema.sql"));
                Statement script = connection.createStatement()) {
            script.executeUpdate(new String(schema.readAllBytes(), UTF_8));
        }
        writer = new DeskWriter(connection);
        readers.setUrl(url);
        readers.setConnectionInitSqls(List.of("PRAGMA query_only = ON"));
        readers.setTestOnBorrow(false);
        // SQLite takes longer to compile a watch query than to run it for one ticket, and its driver keeps none.
        readers.setPoolPreparedStatements(true);
        readers.setMaxOpenPreparedStatements(KEPT_STATEMENTS);
        calendar = BusinessCalendar.of(zone);
        data = SimilarTickets.over(DeskViews.of(readers, calendar)).build();
    }

    /** A desk with no tickets, whose business days are Monday to Friday in a zone. */
    public static HelpDesk create(ZoneId zone) {
        try {
            return new HelpDesk(Files.createTempDirectory("watchpost-desk"), zone);
        } catch (SQLException | IOException e) {
            throw failure(e);
        }
    }

    /** Applies events in one transaction, and tells of each as it is written. */
    public void load(Stream<TicketEvent> events, Runnable written) {
        try {
            connection.setAutoCommit(false);
            for (Iterator<TicketEvent> each = events.iterator(); each.hasNext(); ) {
                writer.write(each.next());
                written.run();
            }
            connection.setAutoCommit(true);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Applies one event, and gives the {@code ticket_updated} event that a help desk would send for it. */
    public Event apply(TicketEvent event) {
        try {
            boolean isNew = !writer.knows(event.ticket());
            writer.write(event);
            DeskWriter.Status status = writer.statusOf(event.ticket());
            ObjectNode payload = JsonNodeFactory.instance.objectNode();
            ObjectNode ticket = payload.putObject("ticket")
                    .put("id", event.ticket())
                    .put("status", status.name())
                    .put("assignee", event.get(Column.ASSIGNEE))
                    .put("is_open", status.isOpen())
                    .put("is_new", isNew);
            writer.tagsOf(event.ticket()).forEach(ticket.putArray("tags")::add);
            if (event.role() != null) {
                payload.putObject("message").put("role", event.role().key()).put("author", event.get(Column.AUTHOR));
            }
            return Event.of("ticket_updated", payload)
                    .withSubject(event.ticket())
                    .withTime(event.time());
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** The views, as agents may query them. */
    public WatchSource data() {
        return data;
    }

    /**
     * Runs the agents' watch queries on the data as it is.
     *
     * @throws InvalidInputException naming each query that fails
     */
    public static void tryQueries(WatchSource data, List<AgentDefinition> agents) {
        var problems = new ArrayList<Problem>();
        for (AgentDefinition agent : agents) {
            for (WatchQuery query : agent.watch()) {
                try {
                    WatchRequest scan = WatchRequest.of(query.sql(), "default", Instant.EPOCH);
                    data.stream(scan, row -> false);
                    query.similar().ifPresent(search -> data.findSimilar(search, "", scan.withSubject("0")));
                } catch (WatchpostException e) {
                    problems.add(new Problem(
                            agent.slug() + ", watch query '" + query.tag() + "'", String.valueOf(e.getMessage())));
                }
            }
        }
        if (!problems.isEmpty()) {
            throw new InvalidInputException(problems);
        }
    }

    /** The desk's business days. */
    public BusinessCalendar calendar() {
        return calendar;
    }

    /** What an alert shows of a ticket, an application or a cluster; it refuses any other subject. */
    public SubjectLookup subjects() {
        return new DeskSubjects(Jdbi.create(readers));
    }

    @Override
    public void close() {
        try {
            readers.close();
            connection.close();
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.toList()) {
                    Files.delete(file);
                }
            }
            Files.delete(folder);
        } catch (SQLException | IOException e) {
            throw failure(e);
        }
    }

    private static WatchpostException failure(Exception cause) {
        return new WatchpostException(
                "the ticket database in the temporary folder failed: " + cause.getMessage(), cause);
    }
}
