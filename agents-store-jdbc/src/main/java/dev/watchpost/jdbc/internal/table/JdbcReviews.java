package dev.watchpost.jdbc.internal.table;

import dev.watchpost.alert.Review;
import dev.watchpost.alert.internal.review.ReviewRow;
import dev.watchpost.alert.internal.review.ReviewTable;
import dev.watchpost.jdbc.internal.sql.Row;
import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.util.Map;
import java.util.Optional;

record JdbcReviews(Sql sql) implements ReviewTable {
    @Override
    public Optional<ReviewRow> find(String tenant, String subject) {
        return sql.first(
                "SELECT * FROM wp_reviews WHERE tenant = ? AND subject = ?", JdbcReviews::review, tenant, subject);
    }

    @Override
    public Page<ReviewRow> list(String tenant, Query query) {
        return sql.page(
                "wp_reviews", tenant, query, Map.of("subject", "subject", "state", "state"), JdbcReviews::review);
    }

    @Override
    public boolean apply(String tenant, Change change, boolean untold) {
        ReviewRow review = change.review();
        int added = sql.update(
                """
                INSERT INTO wp_review_changes (tenant, id, subject, state, assignee, changed_by, changed_at, untold)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING""",
                tenant,
                change.id(),
                review.subject(),
                review.status(),
                review.assignee(),
                review.changedBy(),
                review.changedAt(),
                untold);
        if (added == 0) {
            return false;
        }
        // The review takes its change's place in the sequence, so lists show the latest change first.
        sql.update("""
                INSERT INTO wp_reviews (seq, tenant, subject, state, assignee, changed_by, changed_at)
                SELECT seq, tenant, subject, state, assignee, changed_by, changed_at
                FROM wp_review_changes WHERE tenant = ? AND id = ?
                ON CONFLICT (tenant, subject) DO UPDATE SET seq = excluded.seq, state = excluded.state,
                    assignee = excluded.assignee, changed_by = excluded.changed_by, changed_at = excluded.changed_at""", tenant, change.id());
        return true;
    }

    @Override
    public Optional<Change> firstUntold(String tenant, String subject) {
        return sql.first(
                "SELECT * FROM wp_review_changes WHERE tenant = ? AND subject = ? AND untold ORDER BY seq LIMIT 1",
                row -> new Change(row.text("id"), review(row)),
                tenant,
                subject);
    }

    @Override
    public boolean markTold(String tenant, String changeId) {
        String update = "UPDATE wp_review_changes SET untold = FALSE WHERE tenant = ? AND id = ? AND untold";
        return sql.update(update, tenant, changeId) == 1;
    }

    private static ReviewRow review(Row row) {
        return new ReviewRow(
                row.text("subject"),
                row.constant("state", Review.Status.class),
                row.optionalText("assignee"),
                row.optionalText("changed_by"),
                row.optionalTime("changed_at"));
    }
}
