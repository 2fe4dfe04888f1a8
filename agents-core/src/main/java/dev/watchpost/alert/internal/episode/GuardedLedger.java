package dev.watchpost.alert.internal.episode;

import dev.watchpost.ledger.Claim;
import dev.watchpost.ledger.TagKey;
import dev.watchpost.ledger.TagLedger;
import dev.watchpost.time.internal.CallFailed;
import dev.watchpost.time.internal.Deadlines;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The tag ledger, for callers that have no run's time limit over them. A call that gets no answer throws {@link CallFailed}. */
public record GuardedLedger(TagLedger ledger, Deadlines deadlines) {
    private static final String PART = "the ledger";

    public Claim claim(TagKey key, String owner, Instant since) {
        return ask(key.tenant(), () -> ledger.claim(key, owner, since));
    }

    public boolean release(TagKey key, String owner) {
        return ask(key.tenant(), () -> ledger.release(key, owner));
    }

    public Map<String, Set<String>> tags(String tenant, Collection<String> subjects) {
        return ask(tenant, () -> ledger.tags(tenant, subjects));
    }

    public boolean isClaimed(TagKey key) {
        return tags(key.tenant(), List.of(key.subject()))
                .getOrDefault(key.subject(), Set.of())
                .contains(key.tag());
    }

    /** Makes calls that belong together on one thread, and under one deadline. */
    public void together(String tenant, Consumer<TagLedger> calls) {
        deadlines.run(PART, tenant, Deadlines.HOST_CALL, () -> calls.accept(ledger));
    }

    private <T> T ask(String tenant, Supplier<T> question) {
        return deadlines.call(PART, tenant, Deadlines.HOST_CALL, question);
    }
}
