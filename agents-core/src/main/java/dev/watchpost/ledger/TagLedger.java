package dev.watchpost.ledger;

import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Set;

/**
 * Records which tags are on which subjects, and which alert owns each. Tags never expire.
 *
 * <p>Implementations are thread-safe, and a claim is atomic across every node that shares the ledger. No method is
 * called inside one of Watchpost's transactions. The testkit's {@code TagLedgerContract} checks an implementation.
 */
public interface TagLedger {
    /** A ledger for one process, which forgets everything when the process ends. */
    static TagLedger inMemory() {
        return new InMemoryTagLedger();
    }

    /** Takes the tag if it is free. Claiming again as the same owner is granted, and keeps the first time. */
    Claim claim(TagKey key, String owner, Instant now);

    /** Frees the tag if this owner holds it, and says whether it did. */
    boolean release(TagKey key, String owner);

    /** The tags on each of these subjects. A subject with none is left out. */
    Map<String, Set<String>> tags(String tenant, Collection<String> subjects);

    /** Drops every tag on a subject. */
    void forgetSubject(String tenant, String subject);

    /** Drops every tag of a tenant. */
    void forgetTenant(String tenant);
}
