package dev.watchpost.deploy.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.alert.internal.episode.GuardedLedger;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.internal.Batches;
import dev.watchpost.internal.ShadowNames;
import dev.watchpost.ledger.Claim;
import dev.watchpost.ledger.TagKey;
import dev.watchpost.ledger.TagLedger;
import dev.watchpost.memory.MemoryChange;
import dev.watchpost.memory.MemoryEntry;
import dev.watchpost.memory.MemoryKey;
import dev.watchpost.memory.MemorySnapshot;
import dev.watchpost.memory.MemoryStore;
import dev.watchpost.store.internal.Replaceable;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.time.internal.CallFailed;
import dev.watchpost.time.internal.Deadlines;
import dev.watchpost.time.internal.Timekeeper;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * A rename's work in the host's own ledger and memory store, which no transaction of ours reaches. All is copied before
 * the rename, so that the agent never runs without it. Afterwards what came meanwhile is copied too, and the old is removed.
 */
public record HostStores(
        Replaceable<TagLedger> ledger, Replaceable<MemoryStore> memory, BacklogCounter backlog, Timekeeper clock) {
    private static final int BATCH = 500;
    private static final int MAX_ATTEMPTS = 3;
    private static final String PROBE = "rename";

    /**
     * Takes a tenant's steps, with the copying before and after. If an alert has moved on since the first copy, that is
     * made again. An agent that never rests is renamed all the same, and left to the second.
     */
    List<Step> around(Function<Tx, List<Step>> plan, Function<Tx, List<Step>> take) {
        Storage storage = ledger.storage();
        if (!ledger.isHosts() && !memory.isHosts()) {
            return storage.write(take);
        }
        Optional<List<Step>> taken = Optional.empty();
        for (int attempt = 1; taken.isEmpty(); attempt++) {
            List<Step> planned = storage.read(plan);
            Map<Rename, Long> before = storage.read(tx -> progress(tx, planned));
            carry(planned, false);
            boolean last = attempt == MAX_ATTEMPTS;
            taken = storage.write(tx -> last || progress(tx, plan.apply(tx)).equals(before)
                    ? Optional.of(take.apply(tx))
                    : Optional.empty());
        }
        carry(taken.get(), true);
        return taken.get();
    }

    private static Map<Rename, Long> progress(Tx tx, List<Step> steps) {
        return steps.stream()
                .flatMap(step -> step.rename().stream())
                .collect(Collectors.toMap(
                        rename -> rename,
                        rename -> tx.table(RenameTable.class).alertChanges(rename.tenant(), rename.from())));
    }

    /** @param done whether the store has been renamed */
    private void carry(List<Step> steps, boolean done) {
        try {
            steps.forEach(step -> step.rename()
                    .ifPresent(rename ->
                            carry(rename, requireNonNull(step.imported()).body(), done)));
        } catch (CallFailed e) {
            throw new StoreUnavailableException("an agent's rename is not complete, since " + e.reason(), null);
        }
    }

    private void carry(Rename rename, JsonNode file, boolean done) {
        if (ledger.isHosts()) {
            // A ledger cannot list its tags, and those of a baseline outlast their trail.
            Set<String> known = new HashSet<>(backlog.matching(rename.tenant(), file));
            known.addAll(ledger.storage()
                    .read(tx ->
                            tx.table(RenameTable.class).subjects(rename.tenant(), done ? rename.to() : rename.from())));
            for (List<String> batch : Batches.of(List.copyOf(known), BATCH)) {
                guardedLedger()
                        .tags(rename.tenant(), batch)
                        .forEach((subject, tags) -> List.copyOf(tags)
                                .forEach(tag -> carryTag(rename, new TagKey(rename.tenant(), subject, tag), done)));
            }
        }
        if (memory.isHosts()) {
            clock.deadlines().run("the memory store", rename.tenant(), Deadlines.HOST_CALL, () -> {
                carryMemory(rename, false, done);
                carryMemory(rename, true, done);
            });
        }
    }

    private void carryTag(Rename rename, TagKey old, boolean done) {
        rename.inTag(old.tag())
                .ifPresent(tag -> guardedLedger().together(rename.tenant(), hosts -> {
                    // Only a claim tells who holds a tag. It is granted if the tag has just been freed.
                    Claim held = hosts.claim(old, PROBE, clock.instant());
                    if (!held.granted()) {
                        hosts.claim(
                                new TagKey(old.tenant(), old.subject(), tag),
                                rename.inOwner(held.owner(), ShadowNames.isShadow(tag)),
                                held.since());
                    }
                    if (done || held.granted()) {
                        hosts.release(old, held.owner());
                    }
                }));
    }

    private GuardedLedger guardedLedger() {
        return new GuardedLedger(ledger.service(), clock.deadlines());
    }

    private void carryMemory(Rename rename, boolean shadow, boolean done) {
        MemoryKey from = new MemoryKey(rename.tenant(), ShadowNames.of(rename.from(), shadow));
        MemoryKey to = new MemoryKey(rename.tenant(), ShadowNames.of(rename.to(), shadow));
        MemorySnapshot old = memory.service().read(from);
        if (old.entries().isEmpty()) {
            return;
        }
        Map<String, String> entries =
                old.entries().stream().collect(Collectors.toMap(MemoryEntry::path, MemoryEntry::content));
        // With one id for a revision, the second pass leaves alone what the agent has written under its new slug.
        String operation = "rename " + from.agent() + " " + old.revision();
        apply(to, operation, change -> change.withWrites(entries));
        if (done) {
            apply(from, operation, change -> change.withDeletions(entries.keySet()));
        }
    }

    private void apply(MemoryKey key, String operation, UnaryOperator<MemoryChange> change) {
        Optional<String> applied;
        do {
            long revision = memory.service().read(key).revision();
            applied = memory.service()
                    .apply(key, change.apply(MemoryChange.of(operation, revision, clock.instant(), "{}")));
        } while (applied.isEmpty() && !Thread.currentThread().isInterrupted());
    }
}
