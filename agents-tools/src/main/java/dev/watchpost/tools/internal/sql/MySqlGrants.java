package dev.watchpost.tools.internal.sql;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a MySQL or MariaDB user may do, with its active roles. */
public record MySqlGrants(List<Grant> grants) {
    private static final Pattern GRANT = Pattern.compile("GRANT (.+?) ON (.+?) TO ");

    public record Grant(Set<String> privileges, String target) {}

    public static MySqlGrants of(Connection connection) throws SQLException {
        List<Grant> grants = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SHOW GRANTS")) {
            while (rows.next()) {
                Matcher grant = GRANT.matcher(rows.getString(1));
                if (grant.lookingAt()) {
                    String privileges = grant.group(1).replaceAll(" \\([^)]*\\)", "");
                    grants.add(new Grant(
                            Set.copyOf(List.of(privileges.split(", ?", -1))),
                            grant.group(2).replaceAll("[`\"]", "")));
                }
            }
        }
        return new MySqlGrants(grants);
    }

    /** A read-only transaction does not stop a query from reading and writing the server's files. Only this does. */
    public boolean reachFiles() {
        return grants.stream()
                .filter(grant -> grant.target().equals("*.*"))
                .anyMatch(grant -> grant.privileges().contains("FILE")
                        || grant.privileges().contains("ALL PRIVILEGES"));
    }

    public boolean goBeyondReading(List<AllowedView> views) {
        return grants.stream()
                .filter(grant -> !grant.privileges().equals(Set.of("USAGE")))
                .anyMatch(grant -> !Set.of("SELECT", "SHOW VIEW").containsAll(grant.privileges())
                        || views.stream()
                                .noneMatch(
                                        view -> ("." + grant.target()).endsWith("." + String.join(".", view.parts()))));
    }
}
