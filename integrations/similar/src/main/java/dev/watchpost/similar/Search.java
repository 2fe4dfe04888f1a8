package dev.watchpost.similar;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.internal.UnreadableRow;
import dev.watchpost.ledger.Subjects;
import dev.watchpost.watch.RowNotRankedException;
import dev.watchpost.watch.Similar;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.lucene.analysis.Analyzer;
import org.jspecify.annotations.Nullable;

/** Reads a search's candidates, scores them and keeps the best. Thread-safe. */
final class Search {
    /** How much of a text is split into words. Past this, a ticket is a pasted log. */
    static final int MAX_TEXT = 10_000;

    /** How much of a text is embedded, and shown with a candidate. */
    static final int OPENING = 600;

    private static final long MAX_HELD_BYTES = 64L << 20;
    private static final double SCORE_STEPS = 1000;

    private final WatchSource data;
    private final int maxCandidates;
    private final @Nullable Embeddings embeddings;
    private final Analyzer analyzer = new AnyScriptAnalyzer();
    private final TextCache<Words> seen;

    Search(WatchSource data, int maxCandidates, long cacheBytes, @Nullable Embeddings embeddings) {
        this.data = data;
        this.maxCandidates = maxCandidates;
        this.embeddings = embeddings;
        this.seen = new TextCache<>(cacheBytes, Words::bytes);
    }

    List<ObjectNode> run(Similar search, String text, WatchRequest origin) {
        List<String> unreadable = new ArrayList<>();
        WatchRequest among = WatchRequest.of(search.among(), origin.tenant(), origin.now())
                .withSubject(origin.subject().orElse(null));
        List<Candidate> candidates = read(among, unreadable);
        List<ObjectNode> best = best(search, text, candidates);
        // One oversized ticket should not stop the others from being found, nor pass for having been compared.
        if (best.isEmpty() && !unreadable.isEmpty()) {
            throw new RowNotRankedException("'among' returns " + unreadable.get(0));
        }
        return best;
    }

    private List<ObjectNode> best(Similar search, String text, List<Candidate> candidates) {
        double[] scores = score(text, candidates);
        Set<String> subjects = new HashSet<>();
        // The sort is stable, so the query's own order settles ties.
        return IntStream.range(0, scores.length)
                .filter(i -> rounded(scores[i]) >= search.min())
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -scores[i]))
                .filter(i -> subjects.add(candidates.get(i).subject()))
                .limit(search.top())
                .map(i -> candidates.get(i).withScore(rounded(scores[i])))
                .toList();
    }

    private List<Candidate> read(WatchRequest request, List<String> firstUnreadable) {
        List<Candidate> candidates = new ArrayList<>();
        String itself = request.subject().orElse("");
        long[] held = {0};
        data.stream(request, row -> {
            Optional<String> problem = UnreadableRow.problemOf(row);
            if (problem.isPresent()) {
                if (firstUnreadable.isEmpty()) {
                    firstUnreadable.add("the candidate " + row.path("subject").asText() + ", which cannot be read: "
                            + problem.get());
                }
                return true;
            }
            Candidate candidate = candidate(row);
            if (!candidate.subject().equals(itself)) {
                candidates.add(candidate);
                held[0] += candidate.bytes();
            }
            return candidates.size() <= maxCandidates && held[0] <= MAX_HELD_BYTES;
        });
        if (candidates.size() > maxCandidates) {
            throw new RowNotRankedException("'among' returns more than " + maxCandidates
                    + " candidates; narrow it, as to open or recent tickets, or raise maxCandidates");
        }
        if (held[0] > MAX_HELD_BYTES) {
            throw new RowNotRankedException("'among' returns more than " + (MAX_HELD_BYTES >> 20)
                    + " MB of candidates; narrow it, or select fewer and shorter columns");
        }
        return candidates;
    }

    private Candidate candidate(ObjectNode row) {
        JsonNode subject = null;
        JsonNode text = null;
        ObjectNode others = Json.object();
        for (Map.Entry<String, JsonNode> column : row.properties()) {
            if (column.getKey().equalsIgnoreCase("subject")) {
                subject = column.getValue();
            } else if (column.getKey().equalsIgnoreCase("text")) {
                text = column.getValue();
            } else if (column.getKey().equalsIgnoreCase("score")) {
                throw new InvalidInputException("among", "returns a column named score, which ranking adds; rename it");
            } else {
                others.set(column.getKey(), column.getValue());
            }
        }
        if (subject == null || text == null) {
            throw new InvalidInputException(
                    "among", "must return columns named subject and text, as in SELECT id AS subject, body AS text");
        }
        String body = text.isNull() ? "" : text.asText();
        return new Candidate(Subjects.of(subject), words(body), opening(body), others);
    }

    /** Called once the query has ended, so that no connection is held while the model is asked. */
    private double[] score(String text, List<Candidate> candidates) {
        double[] scores = WordScores.of(
                words(text), candidates.stream().map(Candidate::words).toList());
        if (embeddings != null) {
            double[] byMeaning = embeddings.scores(
                    opening(text), candidates.stream().map(Candidate::opening).toList());
            for (int i = 0; i < scores.length; i++) {
                scores[i] = (scores[i] + byMeaning[i]) / 2;
            }
        }
        return scores;
    }

    private Words words(String text) {
        return seen.get(Text.cut(text, MAX_TEXT), start -> Words.of(start, analyzer));
    }

    private static String opening(String text) {
        return Text.cut(text.strip(), OPENING);
    }

    /** What is shown is what {@code min} is held against, so equal texts pass {@code min: 1}. */
    private static double rounded(double score) {
        return Math.round(score * SCORE_STEPS) / SCORE_STEPS;
    }
}
