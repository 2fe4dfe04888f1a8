package dev.watchpost.operations.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.ledger.Subjects;
import dev.watchpost.operations.AuditEntry;
import dev.watchpost.operations.Operations;
import dev.watchpost.operations.internal.OperationsTable.ForPeople;
import dev.watchpost.operations.internal.OperationsTable.OpenBreaker;
import dev.watchpost.operations.internal.OperationsTable.OpenEpisode;
import dev.watchpost.store.internal.Storage;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What only the console asks of one tenant. It changes with the console's pages, so it is no part of {@link Operations}. */
public record ConsoleSupport(String tenant, Storage storage, InstantSource clock, HostProbe host, Workbench workbench) {
    private static final int MAX_LISTED = 1000;

    /** That of the same tenant. */
    public static ConsoleSupport of(Operations operations) {
        return ((StoredOperations) operations).console();
    }

    public ForPeople waiting() {
        return read(table -> table.waiting(tenant));
    }

    /** A watch query's first row about a subject, on the host's data as it is now. */
    public Optional<JsonNode> rowAbout(String subject, WatchQuery query) {
        return host.rowAbout(tenant, Subjects.of(subject), query);
    }

    /** Whether the host's look-up says that there is no such subject; false if there is no look-up, or it fails. */
    public boolean isUnknownToHost(String subject) {
        return host.isUnknown(tenant, Subjects.of(subject));
    }

    /** Records for every node that a session has ended, until it would have expired anyway. */
    public void signOut(String sessionId, Instant expires) {
        storage.change(tx -> tx.table(OperationsTable.class).signOut(tenant, sessionId, expires, clock.instant()));
    }

    public boolean hasSignedOut(String sessionId) {
        return read(table -> table.hasSignedOut(tenant, sessionId));
    }

    /** The audit's newest entries on what deploys and rollbacks did. */
    public List<AuditEntry> deploys() {
        return read(table -> table.deploys(tenant, MAX_LISTED));
    }

    /** The audit's entries on what still has no file, and on edits that deploys overwrote in the last week. */
    public List<AuditEntry> deployConcerns() {
        return read(table -> table.deployConcerns(tenant, clock.instant().minus(Duration.ofDays(7))));
    }

    public List<OpenBreaker> breakers() {
        return read(table -> table.breakers(tenant));
    }

    /** The newest that have not cleared. */
    public List<OpenEpisode> episodes() {
        return read(table -> table.episodes(tenant, MAX_LISTED));
    }

    private <T> T read(Function<OperationsTable, T> query) {
        return storage.read(tx -> query.apply(tx.table(OperationsTable.class)));
    }
}
