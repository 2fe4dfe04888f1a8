package dev.watchpost.demo.desk;

import dev.watchpost.alert.SubjectDetails;
import dev.watchpost.alert.SubjectLookup;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Jdbi;

/**
 * The things on the desk that an alert can be about: a ticket's id, {@code application:A-70},
 * {@code application:A-70@stage}, {@code cluster:tag@ticket}, {@code business:B-4} and {@code customer:C-4}.
 */
final class DeskSubjects implements SubjectLookup {
    private static final String TICKET =
            "SELECT id AS Ticket, status AS Status, assignee AS Assignee FROM q_conversations WHERE id = :id";
    private static final Map<String, String> GROUPS = Map.of(
            "application",
            """
            SELECT group_concat(id, ', ') AS Tickets FROM q_conversations
            WHERE application_id = :id OR (application_id IS NOT NULL AND application_id || '@' || stage = :id)
            HAVING count(*) > 0""",
            "business",
            "SELECT group_concat(id, ', ') AS Tickets FROM q_conversations WHERE business_id = :id HAVING count(*) > 0",
            "customer",
            "SELECT group_concat(id, ', ') AS Tickets FROM q_conversations WHERE customer_id = :id HAVING count(*) > 0",
            "cluster",
            """
            SELECT conversation_id AS "First ticket" FROM q_conversation_tags
            WHERE tag || '@' || conversation_id = :id LIMIT 1""");

    private final Jdbi desk;

    DeskSubjects(Jdbi desk) {
        this.desk = desk;
    }

    @Override
    public Optional<SubjectDetails> find(String tenant, String subject) {
        String[] kindAndId = subject.split(":", 2);
        return details(TICKET, subject)
                .or(() -> Optional.ofNullable(GROUPS.get(kindAndId[0]))
                        .filter(sql -> kindAndId.length == 2)
                        .flatMap(sql -> details(sql, kindAndId[1])));
    }

    private Optional<SubjectDetails> details(String sql, String id) {
        return desk.withHandle(handle -> handle.createQuery(sql)
                .bind("id", id)
                .map((row, context) -> details(row))
                .findOne());
    }

    private static SubjectDetails details(ResultSet row) throws SQLException {
        var details = new LinkedHashMap<String, String>();
        for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
            String value = row.getString(column);
            if (value != null) {
                details.put(row.getMetaData().getColumnLabel(column), value);
            }
        }
        return SubjectDetails.none().withDetails(details);
    }
}
