package dev.watchpost.agent.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.watchpost.error.ConflictException;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.store.internal.Tx;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every tenant's versioned documents. A node caches each tenant's {@link Roster} and checks its revision on every use,
 * so that a change on any node applies at once on all.
 */
public final class Catalog {
    /** Follows a change to one target, in the transaction that makes it. */
    @FunctionalInterface
    public interface Observer {
        void changed(Tx tx, String tenant, String slug, Roster before, Roster after);
    }

    /** The author of the versions that come from files. */
    public static final String DEPLOY = "deploy";

    private final InstantSource clock;
    private final Map<String, Function<StoredDefinition, Target>> readers;
    private final List<Observer> observers = new CopyOnWriteArrayList<>();
    private final ConcurrentMap<String, Roster> rosters = new ConcurrentHashMap<>();

    /** @param readers for each kind of document that is a target */
    public Catalog(InstantSource clock, Map<String, Function<StoredDefinition, Target>> readers) {
        this.clock = clock;
        this.readers = readers;
    }

    public void observe(Observer observer) {
        observers.add(observer);
    }

    public Roster roster(Tx tx, String tenant) {
        DefinitionTable table = tx.table(DefinitionTable.class);
        long revision = table.revision(tenant);
        Roster cached = rosters.get(tenant);
        if (cached != null && cached.revision() == revision) {
            return cached;
        }
        List<Head> heads = table.heads(tenant);
        Set<String> paused = heads.stream()
                .filter(Head::paused)
                .map(head -> head.current().slug())
                .collect(Collectors.toSet());
        Roster roster = new Roster(revision, targets(heads.stream().map(Head::current)), paused);
        tx.afterCommit(() -> rosters.put(tenant, roster));
        return roster;
    }

    /** The targets as they were, to explain an old event. Pauses are not versioned, and are left out. */
    public Roster rosterAsOf(Tx tx, String tenant, long revision) {
        return new Roster(revision, targets(tx.table(DefinitionTable.class).asOf(tenant, revision).stream()), Set.of());
    }

    public Optional<Target> version(Tx tx, String tenant, String kind, String slug, int version) {
        return targets(tx.table(DefinitionTable.class).version(tenant, kind, slug, version).stream()).stream()
                .findFirst();
    }

    public Head head(Tx tx, String tenant, String kind, String slug) {
        return tx.table(DefinitionTable.class)
                .head(tenant, kind, slug)
                .orElseThrow(() -> new NotFoundException(kind, slug));
    }

    /** Locks the tenant's documents, and stores the tenant if it is new; says whether it was. */
    public boolean admit(Tx tx, String tenant) {
        boolean isNew = lock(tx, tenant).revision(tenant) == 0;
        if (isNew) {
            raiseRevision(tx, tenant);
        }
        return isNew;
    }

    /** Stores a deploy's version. The file's code and hash are null if it has no file, and then stay as they are. */
    public void deploy(
            Tx tx,
            String tenant,
            String kind,
            String slug,
            JsonNode body,
            @Nullable String code,
            @Nullable String hash) {
        Optional<Head> head = lock(tx, tenant).head(tenant, kind, slug);
        String needs =
                code != null ? code : head.map(found -> found.current().code()).orElse(null);
        store(
                tx,
                new Head(
                        next(tx, tenant, kind, slug, body, DEPLOY, needs),
                        hash != null ? hash : head.map(Head::importedHash).orElse(null),
                        head.map(Head::paused).orElse(false)));
    }

    /** Has every node read the tenant's documents again, which were changed in place. */
    public void rewritten(Tx tx, String tenant) {
        raiseRevision(tx, tenant);
    }

    /** Says what code a document's versions of format 1 need. */
    public void noteCode(Tx tx, StoredDefinition document, String code) {
        lock(tx, document.tenant()).noteCode(document.tenant(), document.kind(), document.slug(), code);
        raiseRevision(tx, document.tenant());
    }

    /**
     * Stores an operator's edit of the expected version, which is 0 for a new document.
     *
     * @param codeIfNew see {@link StoredDefinition#code}; an edit needs the code that its predecessor did
     */
    public StoredDefinition save(
            Tx tx,
            String tenant,
            String kind,
            String slug,
            JsonNode body,
            int expected,
            String author,
            String codeIfNew) {
        Optional<Head> head = lock(tx, tenant).head(tenant, kind, slug);
        int current = head.map(found -> found.current().version()).orElse(0);
        if (expected == 0 && current != 0) {
            throw new ConflictException(
                    "the name '" + slug + "' is taken by another " + kind + "; choose another, or edit that one");
        }
        if (current != expected) {
            throw new ConflictException(kind + " '" + slug + "' is at version " + current + ", not " + expected);
        }
        StoredDefinition next = next(
                tx,
                tenant,
                kind,
                slug,
                body,
                author,
                head.isPresent() ? head.get().current().code() : codeIfNew);
        store(
                tx,
                new Head(
                        next,
                        head.map(Head::importedHash).orElse(null),
                        head.map(Head::paused).orElse(false)));
        return next;
    }

    public void setPaused(Tx tx, String tenant, String kind, String slug, boolean paused) {
        DefinitionTable table = lock(tx, tenant);
        Head head = head(tx, tenant, kind, slug);
        change(tx, head.current(), unusedRevision -> table.save(new Head(head.current(), head.importedHash(), paused)));
    }

    public void delete(Tx tx, String tenant, String kind, String slug, String author) {
        DefinitionTable table = lock(tx, tenant);
        change(tx, head(tx, tenant, kind, slug).current(), revision -> {
            table.addVersion(next(tx, tenant, kind, slug, NullNode.getInstance(), author, ""), revision);
            table.deleteHead(tenant, kind, slug);
        });
    }

    private StoredDefinition next(
            Tx tx, String tenant, String kind, String slug, JsonNode body, String author, @Nullable String code) {
        int version = tx.table(DefinitionTable.class).lastVersion(tenant, kind, slug) + 1;
        return new StoredDefinition(tenant, kind, slug, version, body, author, clock.instant(), code);
    }

    private void store(Tx tx, Head head) {
        StoredDefinition definition = head.current();
        Optional<Target> namesake = roster(tx, definition.tenant()).target(definition.slug());
        if (readers.containsKey(definition.kind())
                && namesake.isPresent()
                && !namesake.get().kind().equals(definition.kind())) {
            throw new InvalidInputException(
                    definition.slug(),
                    "is already the name of a stored " + namesake.get().kind());
        }
        change(tx, definition, revision -> {
            tx.table(DefinitionTable.class).addVersion(definition, revision);
            tx.table(DefinitionTable.class).save(head);
        });
    }

    private void change(Tx tx, StoredDefinition document, LongConsumer write) {
        Roster before = roster(tx, document.tenant());
        write.accept(raiseRevision(tx, document.tenant()));
        if (readers.containsKey(document.kind())) {
            Roster after = roster(tx, document.tenant());
            observers.forEach(observer -> observer.changed(tx, document.tenant(), document.slug(), before, after));
        }
    }

    /** Starting from the time keeps a tenant that was erased and came back from meeting an old roster in a cache. */
    private long raiseRevision(Tx tx, String tenant) {
        DefinitionTable table = tx.table(DefinitionTable.class);
        Roster cached = rosters.get(tenant);
        long highest = Math.max(table.revision(tenant), cached == null ? 0 : cached.revision());
        long revision = Math.max(highest + 1, clock.millis());
        table.saveRevision(tenant, revision);
        return revision;
    }

    private static DefinitionTable lock(Tx tx, String tenant) {
        tx.lock("catalog", tenant);
        return tx.table(DefinitionTable.class);
    }

    private List<Target> targets(Stream<StoredDefinition> documents) {
        return documents
                .flatMap(document ->
                        Optional.ofNullable(readers.get(document.kind()))
                                .map(reader -> reader.apply(document))
                                .stream())
                .toList();
    }
}
