package dev.watchpost.feedback.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.alert.Opinion;
import dev.watchpost.backtest.eval.EvalSet;
import dev.watchpost.backtest.internal.Live;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.feedback.Feedback;
import dev.watchpost.feedback.Precision;
import dev.watchpost.feedback.RatedAlert;
import dev.watchpost.feedback.Rating;
import dev.watchpost.feedback.Trial;
import dev.watchpost.feedback.TrialReport;
import dev.watchpost.feedback.internal.FeedbackRow.StoredVote;
import dev.watchpost.internal.Text;
import dev.watchpost.ledger.Subjects;
import dev.watchpost.store.Page;
import dev.watchpost.store.Query;
import dev.watchpost.store.internal.Audit;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.time.internal.Days;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * {@link Feedback} on the store.
 *
 * @param checkRunnable refuses a definition that this runtime could not run
 */
public record StoredFeedback(
        Live live, Audit audit, RatingDesk desk, ZoneId billingZone, Consumer<AgentDefinition> checkRunnable)
        implements Feedback {
    @Override
    public RatedAlert markUseful(String alertId, Opinion opinion) {
        return rate(alertId, Rating.USEFUL, opinion);
    }

    @Override
    public RatedAlert markNotUseful(String alertId, Opinion opinion) {
        return rate(alertId, Rating.NOT_USEFUL, opinion);
    }

    @Override
    public RatedAlert markMissed(Object subject, String tag, Opinion opinion) {
        String[] parts = tag.strip().split("/", 2);
        if (parts.length < 2) {
            throw new InvalidInputException("tag", "must be a whole tag, such as ownership-watcher/three-plus-agents");
        }
        String agent = parts[0].toLowerCase(Locale.ROOT);
        StoredVote vote = vote(Rating.MISSED, opinion);
        String key = Subjects.of(subject);
        return recorded(
                opinion.person(), "marked as missed", tx -> desk.miss(tx, live.tenant(), agent, parts[1], key, vote));
    }

    @Override
    public void withdraw(String id, String person) {
        live.storage().change(tx -> {
            String agent = RatingDesk.find(tx, live.tenant(), id)
                    .map(RatedAlert::agent)
                    .orElse(null);
            desk.withdraw(tx, live.tenant(), id, Audit.personNamed("person", person));
            audit.by(person).record(tx, "withdrew rating", id, agent);
        });
    }

    @Override
    public Optional<RatedAlert> find(String id) {
        return live.storage().read(tx -> RatingDesk.find(tx, live.tenant(), id)).map(row -> row);
    }

    @Override
    public Page<RatedAlert> list(Query query) {
        return live.storage()
                .read(tx -> tx.table(FeedbackTable.class).list(live.tenant(), query))
                .map(row -> row);
    }

    @Override
    public Map<String, Precision> precision(LocalDate first, LocalDate last) {
        Days days = new Days(first, last, billingZone);
        return live.storage()
                .read(tx -> Counts.ofPeriod(tx.table(FeedbackTable.class), live.tenant(), days.from(), days.until()));
    }

    @Override
    public Optional<EvalSet> cases(String agent) {
        List<JsonNode> cases = FeedbackCases.of(live, agent);
        return cases.isEmpty() ? Optional.empty() : Optional.of(EvalSet.of(cases));
    }

    @Override
    public TrialReport tryOut(Trial trial) {
        String slug = trial.changed().slug();
        checkRunnable.accept(trial.changed());
        List<RatedCase> cases = trial.cases().or(() -> cases(slug)).stream()
                .flatMap(set -> set.cases().stream())
                .map(RatedCase::read)
                .filter(rated ->
                        rated.frozen().agent().equals(slug) && !rated.items().isEmpty())
                .toList();
        if (cases.isEmpty()) {
            throw new InvalidInputException(slug, "has no rated alerts or misses to be tried on");
        }
        return new TrialSession(live, trial).run(cases);
    }

    private RatedAlert rate(String alertId, Rating rating, Opinion opinion) {
        StoredVote vote = vote(rating, opinion);
        return recorded(opinion.person(), "rated alert", tx -> desk.rate(tx, live.tenant(), alertId, vote));
    }

    private RatedAlert recorded(String person, String action, Function<Tx, RatedAlert> change) {
        return live.storage().write(tx -> {
            RatedAlert rated = change.apply(tx);
            audit.by(person).record(tx, action, rated.id(), rated.agent());
            return rated;
        });
    }

    private StoredVote vote(Rating rating, Opinion opinion) {
        String reason = opinion.reason().strip();
        if (reason.length() > RatingDesk.MAX_REASON) {
            throw new InvalidInputException("reason", "must be at most " + RatingDesk.MAX_REASON + " characters");
        }
        return new StoredVote(
                Audit.personNamed("person", opinion.person()), rating, Text.clean(reason), live.now(), List.of());
    }
}
