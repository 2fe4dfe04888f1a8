package dev.watchpost.jdbc.internal.table;

import dev.watchpost.jdbc.internal.sql.Sql;
import dev.watchpost.jdbc.internal.sql.Transactions;
import dev.watchpost.ledger.Claim;
import dev.watchpost.ledger.TagKey;
import dev.watchpost.ledger.TagLedger;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The primary key decides who gets a tag, so a first claim is one statement. */
public record JdbcTagLedger(Supplier<Transactions> database) implements TagLedger {
    @Override
    public Claim claim(TagKey key, String owner, Instant now) {
        return with(sql -> {
            // The holder may release the tag between the two statements.
            while (true) {
                int inserted = sql.update(
                        "INSERT INTO wp_claims (tenant, subject, tag, owner, claimed_at) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                        key.tenant(),
                        key.subject(),
                        key.tag(),
                        owner,
                        now);
                if (inserted == 1) {
                    return new Claim(true, owner, now.truncatedTo(ChronoUnit.MILLIS));
                }
                Optional<Claim> held = sql.first(
                        "SELECT owner, claimed_at FROM wp_claims WHERE tenant = ? AND subject = ? AND tag = ?",
                        row -> new Claim(row.text("owner").equals(owner), row.text("owner"), row.time("claimed_at")),
                        key.tenant(),
                        key.subject(),
                        key.tag());
                if (held.isPresent()) {
                    return held.get();
                }
            }
        });
    }

    @Override
    public boolean release(TagKey key, String owner) {
        return with(sql -> sql.update(
                        "DELETE FROM wp_claims WHERE tenant = ? AND subject = ? AND tag = ? AND owner = ?",
                        key.tenant(),
                        key.subject(),
                        key.tag(),
                        owner))
                == 1;
    }

    @Override
    public Map<String, Set<String>> tags(String tenant, Collection<String> subjects) {
        return with(sql -> sql.list(
                        "SELECT subject, tag FROM wp_claims WHERE tenant = ? AND subject {in list}",
                        row -> new TagKey(tenant, row.text("subject"), row.text("tag")),
                        tenant,
                        subjects))
                .stream()
                .collect(Collectors.groupingBy(TagKey::subject, Collectors.mapping(TagKey::tag, Collectors.toSet())));
    }

    @Override
    public void forgetSubject(String tenant, String subject) {
        with(sql -> sql.update("DELETE FROM wp_claims WHERE tenant = ? AND subject = ?", tenant, subject));
    }

    @Override
    public void forgetTenant(String tenant) {
        with(sql -> sql.update("DELETE FROM wp_claims WHERE tenant = ?", tenant));
    }

    private <T> T with(Function<Sql, T> work) {
        return database.get().autoCommit(tx -> work.apply(tx.sql()));
    }
}
