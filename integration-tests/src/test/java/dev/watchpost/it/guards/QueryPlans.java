package dev.watchpost.it.guards;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Has SQLite compile a query without running it, in a database where only {@code q_tickets} is allowed. */
final class QueryPlans {
    /** The schema is on the first page, and the first table on the second. */
    private static final int ALLOWED_PAGE = 2;

    private QueryPlans() {}

    /** The instructions that would write, or read another table. A query that SQLite refuses has none. */
    static List<String> trespasses(String sql) {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite::memory:");
                Statement setUp = connection.createStatement()) {
            setUp.execute("CREATE TABLE q_tickets (id, title, status, created_at)");
            setUp.execute("CREATE TABLE secrets (id, title)");
            return trespasses(connection, sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static List<String> trespasses(Connection connection, String sql) {
        List<String> found = new ArrayList<>();
        try (PreparedStatement explain = connection.prepareStatement("EXPLAIN " + sql);
                ResultSet steps = explain.executeQuery()) {
            while (steps.next()) {
                String opcode = steps.getString("opcode");
                int operand = steps.getInt("p2");
                if ((opcode.equals("Transaction") && operand != 0)
                        || (opcode.equals("OpenRead") && operand != ALLOWED_PAGE)) {
                    found.add(opcode + " " + operand);
                }
            }
        } catch (SQLException refused) {
            return List.of();
        }
        return found;
    }
}
