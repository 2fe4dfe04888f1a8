package dev.watchpost.alert.internal.episode;

import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.internal.outbox.AlertRow;
import dev.watchpost.alert.internal.outbox.AlertTable;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.alert.internal.review.Reviews;
import dev.watchpost.error.StoreUnavailableException;
import dev.watchpost.internal.ShadowNames;
import dev.watchpost.ledger.Claim;
import dev.watchpost.ledger.TagKey;
import dev.watchpost.ledger.TagLedger;
import dev.watchpost.store.internal.Ids;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Task;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.time.internal.CallFailed;
import dev.watchpost.time.internal.Timekeeper;
import dev.watchpost.trail.TrailEntry;
import dev.watchpost.trail.internal.TrailTable;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Frees a tag for its next alert.
 *
 * <p>The ledger may be the host's, and takes no part in our transactions. So a tag is re-armed by one commit in the store,
 * after which the claim on it counts as lapsed: scans ignore it, and the next alert takes it over. A task then releases it,
 * but nothing waits for that. A release always names the former owner, so a late one cannot free the next alert's claim.
 */
public final class Rearming {
    private static final Duration RETRY = Duration.ofMinutes(1);

    private final Storage storage;
    private final Timekeeper clock;
    private final GuardedLedger ledger;
    private final Reviews reviews;

    public Rearming(Storage storage, Timekeeper clock, TagLedger ledger, Reviews reviews) {
        this.storage = storage;
        this.clock = clock;
        this.ledger = new GuardedLedger(ledger, clock.deadlines());
        this.reviews = reviews;
    }

    /** Under whose name an agent's baseline claims its tags. */
    public static String baselineOwner(String storedAgent) {
        return "baseline:" + storedAgent;
    }

    /** Those of the subjects whose tag has been re-armed, and that have had no alert since. */
    public static Set<String> rearmed(Tx tx, String tenant, String tag, Collection<String> subjects) {
        EpisodeTable table = tx.table(EpisodeTable.class);
        Set<String> free = table.find(tenant, tag, subjects).values().stream()
                .filter(episode -> episode.rearmedAt != null)
                .map(episode -> episode.key.subject())
                .collect(Collectors.toCollection(HashSet::new));
        if (!free.isEmpty()) {
            table.liveAlerts(tenant, tag, free)
                    .forEach(alert -> free.remove(alert.notification().subject().orElseThrow()));
        }
        return free;
    }

    /** Whether a claim that the ledger shows belongs to an episode that has ended. */
    public static boolean hasLapsed(Tx tx, TagKey key, Claim claim) {
        EpisodeTable table = tx.table(EpisodeTable.class);
        return table.hasEnded(key.tenant(), claim.owner()).orElseGet(() -> {
            Instant rearmedAt = read(tx, key, claim.since()).rearmedAt;
            return rearmedAt != null && !claim.since().isAfter(rearmedAt);
        });
    }

    /** The row, or a new one. */
    private static EpisodeRow read(Tx tx, TagKey key, Instant now) {
        return tx.table(EpisodeTable.class)
                .find(key.tenant(), key.tag(), List.of(key.subject()))
                .getOrDefault(key.subject(), new EpisodeRow(key, Ids.next(now)));
    }

    /**
     * Re-arms a tag because a person has asked, and says whether the subject had it.
     *
     * @param alongside written in the same transaction
     */
    public boolean rearm(TagKey key, String user, Consumer<Tx> alongside) {
        boolean claimed;
        try {
            claimed = ledger.isClaimed(key);
        } catch (CallFailed e) {
            throw new StoreUnavailableException(e.reason(), null);
        }
        Optional<EpisodeRow> rearmed = storage.write(tx -> {
            Outbox.lockSubject(tx, key.tenant(), key.subject());
            alongside.accept(tx);
            EpisodeRow episode = read(tx, key, clock.instant());
            if (liveAlerts(tx, key).isEmpty() && (!claimed || episode.rearmedAt != null)) {
                return Optional.empty();
            }
            rearm(tx, episode);
            tx.table(EpisodeTable.class).save(episode);
            tx.table(TrailTable.class)
                    .add(
                            key.tenant(),
                            List.of(episode.trailEntry(
                                    clock.instant(), TrailEntry.Outcome.REARMED, "re-armed by " + user, null)));
            return Optional.of(episode);
        });
        rearmed.ifPresent(this::release);
        return rearmed.isPresent();
    }

    /** The caller holds the subject's lock, and saves the row. An alert that has not gone out yet still does. */
    public void rearm(Tx tx, EpisodeRow episode) {
        TagKey key = episode.key;
        Instant now = clock.instant();
        List<AlertRow> alerts = liveAlerts(tx, key);
        // Two runs may each have raised one. The ledger would have chosen between them, and now they no longer ask it.
        Optional<String> chosen = alerts.stream()
                .filter(alert -> !isUntried(alert))
                .findFirst()
                .or(() -> alerts.stream().findFirst())
                .map(alert -> alert.message().alertId());
        for (AlertRow alert : alerts) {
            if (isUntried(alert) && !chosen.orElseThrow().equals(alert.message().alertId())) {
                tx.table(AlertTable.class)
                        .replace(alert.moved(
                                DeliveryState.DUPLICATE, "alert " + chosen.orElseThrow() + " had the tag", now, null));
            }
        }
        tx.table(EpisodeTable.class).endAlerts(key);
        episode.rearmedAt = now;
        tx.schedule(Task.Kind.RELEASE_TAG, key.tenant(), episode.id, now);
    }

    /** The same for a subject that has left the query, which also settles what people were told. */
    public void clear(Tx tx, EpisodeRow episode) {
        rearm(tx, episode);
        reviews.clear(tx, episode.key);
    }

    public void handle(Task task) {
        boolean done = storage.read(tx -> tx.table(EpisodeTable.class).findById(task.tenant(), task.key()))
                .map(this::release)
                .orElse(true);
        storage.change(tx -> {
            tx.complete(task);
            if (!done) {
                tx.schedule(
                        task.kind(), task.tenant(), task.key(), clock.instant().plus(RETRY));
            }
        });
    }

    /** Says whether the ledger answered. */
    private boolean release(EpisodeRow episode) {
        TagKey key = episode.key;
        List<String> owners =
                new ArrayList<>(storage.read(tx -> tx.table(EpisodeTable.class).formerOwners(key)));
        owners.add(baselineOwner(ShadowNames.of(episode.agent(), ShadowNames.isShadow(key.tag()))));
        try {
            Iterator<String> next = owners.iterator();
            boolean claimed = ledger.isClaimed(key);
            while (claimed && next.hasNext()) {
                claimed = !ledger.release(key, next.next());
            }
            return true;
        } catch (CallFailed e) {
            return false;
        }
    }

    private static List<AlertRow> liveAlerts(Tx tx, TagKey key) {
        return tx.table(EpisodeTable.class).liveAlerts(key.tenant(), key.tag(), List.of(key.subject()));
    }

    private static boolean isUntried(AlertRow alert) {
        return alert.isOnItsWay() && alert.sendBy() == null;
    }
}
