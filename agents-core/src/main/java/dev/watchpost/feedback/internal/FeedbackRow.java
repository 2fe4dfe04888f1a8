package dev.watchpost.feedback.internal;

import dev.watchpost.feedback.RatedAlert;
import dev.watchpost.feedback.Rating;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The inside of a {@link RatedAlert}. One is stored only while it has a vote. */
public record FeedbackRow(
        String tenant,
        String id,
        String agent,
        int version,
        String tag,
        String subject,
        String title,
        Optional<String> runId,
        Instant at,
        List<StoredVote> stored)
        implements RatedAlert {
    /** @param presses the ids of the person's latest presses, so that one which comes again undoes no later one */
    public record StoredVote(String person, Rating rating, String reason, Instant at, List<String> presses)
            implements Vote {}

    @Override
    public List<Vote> votes() {
        return List.copyOf(stored);
    }

    @Override
    public Rating rating() {
        if (count(Rating.MISSED) > 0) {
            return Rating.MISSED;
        }
        long lead = count(Rating.USEFUL) - count(Rating.NOT_USEFUL);
        return lead == 0 ? Rating.DISPUTED : lead > 0 ? Rating.USEFUL : Rating.NOT_USEFUL;
    }

    long count(Rating rating) {
        return stored.stream().filter(vote -> vote.rating() == rating).count();
    }

    Optional<StoredVote> voteOf(String person) {
        return stored.stream().filter(vote -> vote.person().equals(person)).findFirst();
    }

    FeedbackRow with(StoredVote vote) {
        return withVotes(Stream.concat(without(vote.person()).stored.stream(), Stream.of(vote)));
    }

    FeedbackRow without(String person) {
        return withVotes(stored.stream().filter(vote -> !vote.person().equals(person)));
    }

    private FeedbackRow withVotes(Stream<StoredVote> votes) {
        return new FeedbackRow(tenant, id, agent, version, tag, subject, title, runId, at, votes.toList());
    }
}
