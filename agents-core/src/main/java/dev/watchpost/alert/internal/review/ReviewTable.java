package dev.watchpost.alert.internal.review;

import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import java.util.Optional;

/** Each subject's review, and the changes that led to it. */
public interface ReviewTable {
    /** A change, with the review as it left it. */
    record Change(String id, ReviewRow review) {}

    Optional<ReviewRow> find(String tenant, String subject);

    Page<ReviewRow> list(String tenant, Query query);

    /** Records the change and makes its review the current one, unless its id is known; says whether it did. */
    boolean apply(String tenant, Change change, boolean untold);

    /** The subject's oldest change that the host has yet to hear of. */
    Optional<Change> firstUntold(String tenant, String subject);

    /** Says whether the change was untold until now. */
    boolean markTold(String tenant, String changeId);
}
