package dev.watchpost.alert.internal.episode;

import dev.watchpost.alert.internal.outbox.AlertRow;
import dev.watchpost.ledger.TagKey;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The episodes' rows, and which alerts belong to an episode that has ended. A tag is spelled as the ledger has it. */
public interface EpisodeTable {
    void save(EpisodeRow episode);

    /** By subject. */
    Map<String, EpisodeRow> find(String tenant, String tag, Collection<String> subjects);

    Optional<EpisodeRow> findById(String tenant, String id);

    List<String> openSubjects(String tenant, String tag);

    /** The tags with which the subject has an open episode. */
    Set<String> openTags(String tenant, String subject);

    boolean anyToLookAt(String tenant, String tag, Instant now);

    /** When a scan of all subjects first kept the tag's episodes. */
    Optional<Instant> firstScan(String tenant, String tag);

    void noteScan(String tenant, String tag, Instant began);

    /** Closes the tag's episodes without re-arming it, and forgets its first scan. */
    void abandon(String tenant, String tag);

    /** The alerts with the tag that hold it or are about to, oldest first. */
    List<AlertRow> liveAlerts(String tenant, String tag, Collection<String> subjects);

    /** Marks all the subject's alerts with the tag as needing it no more. */
    void endAlerts(TagKey key);

    /** Whether the alert has been ended; empty if there is none with this id. */
    Optional<Boolean> hasEnded(String tenant, String id);

    /** The names under which ended alerts claimed the tag: the last few, newest first. */
    List<String> formerOwners(TagKey key);
}
