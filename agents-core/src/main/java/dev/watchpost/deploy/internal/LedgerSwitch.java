package dev.watchpost.deploy.internal;

import dev.watchpost.agent.internal.DefinitionTable;
import dev.watchpost.alert.internal.episode.GuardedLedger;
import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.ledger.Claim;
import dev.watchpost.ledger.TagKey;
import dev.watchpost.ledger.TagLedger;
import dev.watchpost.store.internal.Audit;
import dev.watchpost.store.internal.Replaceable;
import dev.watchpost.time.internal.CallFailed;
import dev.watchpost.time.internal.Timekeeper;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Guards a change of tag ledger, after which every alert would otherwise be posted again. */
public record LedgerSwitch(Replaceable<TagLedger> ledger, Outbox outbox, Timekeeper clock) {
    private static final Logger LOG = LoggerFactory.getLogger(LedgerSwitch.class);
    private static final int SAMPLE = 100;
    private static final int BATCH = 500;

    /** Gives the number of tags that the host's ledger did not have. */
    public long copy() {
        if (!ledger.isHosts()) {
            throw new InvalidInputException("ledger", "is the built-in one; give the builder the one to copy to");
        }
        long copied = 0;
        for (String tenant :
                ledger.storage().read(tx -> tx.table(DefinitionTable.class).tenants())) {
            long count = copy(tenant);
            if (count > 0) {
                ledger.storage()
                        .change(tx -> new Audit(tenant, Audit.HOST, clock)
                                .record(tx, "copied tags to the host's ledger", Long.toString(count), null));
            }
            copied += count;
        }
        return copied;
    }

    private long copy(String tenant) {
        long copied = 0;
        TagKey last = new TagKey(tenant, "", "");
        while (true) {
            TagKey after = last;
            List<Map.Entry<TagKey, Claim>> batch =
                    ledger.storage().read(tx -> tx.table(DeployTable.class).claims(after, BATCH));
            if (batch.isEmpty()) {
                return copied;
            }
            Predicate<TagKey> lacking =
                    lacking(tenant, batch.stream().map(Map.Entry::getKey).toList());
            for (Map.Entry<TagKey, Claim> tag : batch) {
                if (lacking.test(tag.getKey())) {
                    guarded()
                            .claim(
                                    tag.getKey(),
                                    tag.getValue().owner(),
                                    tag.getValue().since());
                    copied++;
                }
                last = tag.getKey();
            }
        }
    }

    /** Tells the operators if the ledger lacks the tags of their latest alerts. A ledger that is away stops no start. */
    public void check(Collection<String> tenants) {
        try {
            tenants.forEach(this::check);
        } catch (CallFailed e) {
            LOG.warn("The tags of posted alerts were not checked: {}", e.reason());
        }
    }

    private void check(String tenant) {
        List<TagKey> posted =
                ledger.storage().read(tx -> tx.table(DeployTable.class).postedTags(tenant, SAMPLE));
        long lacking = posted.isEmpty()
                ? 0
                : posted.stream().filter(lacking(tenant, posted)).count();
        // A few may have been dropped on purpose, whereas another ledger has none.
        if (lacking * 2 > posted.size()) {
            ledger.storage()
                    .change(tx -> outbox.tellOperator(
                            tx,
                            tenant,
                            "",
                            null,
                            "The tag ledger lacks the tags of " + lacking + " of the last " + posted.size() + " alerts",
                            "They may be posted again. If the host has changed to a ledger of its own, call"
                                    + " deploys().copyTagsToLedger() before start()."));
        }
    }

    private Predicate<TagKey> lacking(String tenant, List<TagKey> keys) {
        Map<String, Set<String>> held = guarded()
                .tags(tenant, keys.stream().map(TagKey::subject).distinct().toList());
        return key -> !held.getOrDefault(key.subject(), Set.of()).contains(key.tag());
    }

    private GuardedLedger guarded() {
        return new GuardedLedger(ledger.service(), clock.deadlines());
    }
}
