package dev.watchpost.jdbc.internal.table;

import dev.watchpost.alert.internal.episode.EpisodeRow;
import dev.watchpost.alert.internal.episode.EpisodeTable;
import dev.watchpost.alert.internal.outbox.AlertRow;
import dev.watchpost.internal.ShadowNames;
import dev.watchpost.jdbc.internal.sql.Row;
import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.ledger.TagKey;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

record JdbcEpisodes(Sql sql) implements EpisodeTable {
    private static final String ALL = "SELECT * FROM wp_episodes WHERE tenant = ?";
    /** Spelled so that the index on subjects serves it. */
    private static final String WITH_TAG = " AND subject IS NOT NULL AND kind = 'alert' AND tag = ? AND shadow = ?";

    @Override
    public void save(EpisodeRow episode) {
        sql.update(
                """
                INSERT INTO wp_episodes (tenant, subject, tag, id, number, since, firing, left_at, look_at, rearmed_at, changed_at)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (tenant, subject, tag) DO UPDATE
                SET number = excluded.number, since = excluded.since, firing = excluded.firing, left_at = excluded.left_at,
                    look_at = excluded.look_at, rearmed_at = excluded.rearmed_at, changed_at = excluded.changed_at""",
                episode.key.tenant(),
                episode.key.subject(),
                episode.key.tag(),
                episode.id,
                episode.number,
                episode.since,
                episode.firing,
                episode.leftAt,
                episode.lookAt,
                episode.rearmedAt,
                episode.changedAt);
    }

    @Override
    public Map<String, EpisodeRow> find(String tenant, String tag, Collection<String> subjects) {
        Map<String, EpisodeRow> bySubject = new HashMap<>();
        sql.list(ALL + " AND subject {in list} AND tag = ?", JdbcEpisodes::episode, tenant, subjects, tag)
                .forEach(episode -> bySubject.put(episode.key.subject(), episode));
        return bySubject;
    }

    @Override
    public Optional<EpisodeRow> findById(String tenant, String id) {
        return sql.first(ALL + " AND id = ?", JdbcEpisodes::episode, tenant, id);
    }

    @Override
    public List<String> openSubjects(String tenant, String tag) {
        return sql.list(
                "SELECT subject FROM wp_episodes WHERE tenant = ? AND tag = ? AND since IS NOT NULL",
                row -> row.text("subject"),
                tenant,
                tag);
    }

    @Override
    public Set<String> openTags(String tenant, String subject) {
        return Set.copyOf(sql.list(
                "SELECT tag FROM wp_episodes WHERE tenant = ? AND subject = ? AND since + 0 IS NOT NULL",
                row -> row.text("tag"),
                tenant,
                subject));
    }

    @Override
    public boolean anyToLookAt(String tenant, String tag, Instant now) {
        return sql.first(
                        ALL + " AND tag = ? AND since IS NOT NULL AND look_at <= ? LIMIT 1",
                        row -> true,
                        tenant,
                        tag,
                        now)
                .isPresent();
    }

    @Override
    public Optional<Instant> firstScan(String tenant, String tag) {
        return sql.first(
                "SELECT began_at FROM wp_first_scans WHERE tenant = ? AND tag = ?",
                row -> row.time("began_at"),
                tenant,
                tag);
    }

    @Override
    public void noteScan(String tenant, String tag, Instant began) {
        sql.update(
                "INSERT INTO wp_first_scans (tenant, tag, began_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                tenant,
                tag,
                began);
    }

    @Override
    public void abandon(String tenant, String tag) {
        sql.update("DELETE FROM wp_first_scans WHERE tenant = ? AND tag = ?", tenant, tag);
        sql.update("DELETE FROM wp_episodes WHERE tenant = ? AND tag = ? AND rearmed_at IS NULL", tenant, tag);
        sql.update(
                "UPDATE wp_episodes SET number = 0, since = NULL, firing = FALSE, left_at = NULL, look_at = NULL WHERE tenant = ? AND tag = ?",
                tenant,
                tag);
    }

    @Override
    public List<AlertRow> liveAlerts(String tenant, String tag, Collection<String> subjects) {
        return sql.list(
                "SELECT * FROM wp_alerts WHERE tenant = ? AND subject {in list}" + WITH_TAG
                        + " AND NOT ended AND state || '' NOT IN ('releasing', 'rejected', 'duplicate') ORDER BY seq + 0",
                JdbcAlerts::alert,
                tenant,
                subjects,
                ShadowNames.plain(tag),
                ShadowNames.isShadow(tag));
    }

    @Override
    public void endAlerts(TagKey key) {
        sql.update(
                "UPDATE wp_alerts SET ended = TRUE WHERE tenant = ? AND subject = ?" + WITH_TAG + " AND NOT ended",
                key.tenant(),
                key.subject(),
                ShadowNames.plain(key.tag()),
                ShadowNames.isShadow(key.tag()));
    }

    @Override
    public Optional<Boolean> hasEnded(String tenant, String id) {
        return sql.first(
                "SELECT ended FROM wp_alerts WHERE tenant = ? AND id = ?", row -> row.flag("ended"), tenant, id);
    }

    @Override
    public List<String> formerOwners(TagKey key) {
        return sql.list(
                "SELECT id FROM wp_alerts WHERE tenant = ? AND subject = ?" + WITH_TAG
                        + " AND ended AND origin IS NULL ORDER BY seq + 0 DESC LIMIT 10",
                row -> row.text("id"),
                key.tenant(),
                key.subject(),
                ShadowNames.plain(key.tag()),
                ShadowNames.isShadow(key.tag()));
    }

    private static EpisodeRow episode(Row row) {
        EpisodeRow episode =
                new EpisodeRow(new TagKey(row.text("tenant"), row.text("subject"), row.text("tag")), row.text("id"));
        episode.number = row.integer("number");
        episode.since = row.optionalTime("since").orElse(null);
        episode.firing = row.flag("firing");
        episode.leftAt = row.optionalTime("left_at").orElse(null);
        episode.lookAt = row.optionalTime("look_at").orElse(null);
        episode.rearmedAt = row.optionalTime("rearmed_at").orElse(null);
        episode.changedAt = row.time("changed_at");
        return episode;
    }
}
