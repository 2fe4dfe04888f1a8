package dev.watchpost.demo.desk;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.watchpost.demo.log.Column;
import dev.watchpost.demo.log.TicketEvent;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Writes events through statements that stay prepared until the connection closes. What a row does to its ticket is in the trigger at the end
 * of {@code schema.sql}.
 */
final class DeskWriter {
    record Status(@Nullable String name, boolean isOpen) {}

    private static final DateTimeFormatter UTC_TEXT =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final List<Column> CELLS = List.of(
            Column.STATUS,
            Column.ASSIGNEE,
            Column.TEAM,
            Column.TITLE,
            Column.AUTHOR,
            Column.TEXT,
            Column.CUSTOMER,
            Column.BUSINESS,
            Column.APPLICATION,
            Column.WIRE,
            Column.TRANSACTION,
            Column.FEATURE,
            Column.STAGE);

    private final PreparedStatement insert;
    private final PreparedStatement ticket;
    private final PreparedStatement ticketTags;

    DeskWriter(Connection connection) throws SQLException {
        insert = connection.prepareStatement(
                "INSERT INTO log_rows VALUES (?, ?, ?, ?, ?, ?" + ", ?".repeat(CELLS.size()) + ")");
        ticket = connection.prepareStatement("SELECT status, is_open FROM tickets WHERE id = ?");
        ticketTags = connection.prepareStatement("SELECT tag FROM tags WHERE ticket_id = ?");
    }

    void write(TicketEvent event) throws SQLException {
        ArrayNode tags = JsonNodeFactory.instance.arrayNode();
        event.tags().forEach(tags::add);
        int position = 0;
        insert.setString(++position, event.ticket());
        insert.setString(++position, UTC_TEXT.format(event.time()));
        insert.setString(++position, event.opened() == null ? null : UTC_TEXT.format(event.opened()));
        insert.setBoolean(++position, event.isOpen());
        insert.setString(++position, event.role() == null ? null : event.role().key());
        insert.setString(++position, tags.isEmpty() ? null : tags.toString());
        for (Column column : CELLS) {
            insert.setString(++position, event.get(column));
        }
        insert.executeUpdate();
    }

    boolean knows(String id) throws SQLException {
        ticket.setString(1, id);
        try (ResultSet rows = ticket.executeQuery()) {
            return rows.next();
        }
    }

    /** The status of a ticket that has been written. */
    Status statusOf(String id) throws SQLException {
        ticket.setString(1, id);
        try (ResultSet row = ticket.executeQuery()) {
            row.next();
            return new Status(row.getString(1), row.getBoolean(2));
        }
    }

    List<String> tagsOf(String id) throws SQLException {
        ticketTags.setString(1, id);
        try (ResultSet rows = ticketTags.executeQuery()) {
            var tags = new ArrayList<String>();
            while (rows.next()) {
                tags.add(rows.getString(1));
            }
            return tags;
        }
    }
}
