package dev.watchpost.backtest.eval.internal;

import dev.watchpost.backtest.eval.Score;
import dev.watchpost.backtest.eval.Scorer;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunStatus;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The scores of every eval. Precision and recall weigh each alert, so they are those of the whole set. */
public final class StandardScorers {
    private StandardScorers() {}

    public static Map<String, Scorer> all() {
        Map<String, Scorer> all = new LinkedHashMap<>();
        all.put("completed", attempt -> completed(attempt.run()));
        all.put("same_queries", attempt -> sameQueries((CaseAttempt) attempt));
        all.put("precision", attempt -> precision((CaseAttempt) attempt));
        all.put("recall", attempt -> recall((CaseAttempt) attempt));
        all.put("silence", attempt -> silence((CaseAttempt) attempt));
        return all;
    }

    private static Score completed(Run run) {
        return Score.of(run.status() == RunStatus.SUCCEEDED ? List.of() : List.of("the run failed: " + run.detail()));
    }

    /** Frozen rows say nothing of a query that has changed, and without this its eval would pass untested. */
    private static Score sameQueries(CaseAttempt answer) {
        Map<String, Case.Rows> frozen = answer.frozen().watch();
        if (frozen.values().stream().allMatch(rows -> rows.query().isEmpty())) {
            return Score.NONE;
        }
        return Score.of(answer.agent().watch().stream()
                .filter(query -> !frozen.containsKey(query.tag())
                        || frozen.get(query.tag())
                                .query()
                                .filter(was -> !was.equals(Case.fingerprint(query)))
                                .isPresent())
                .map(query ->
                        "watch query '" + query.tag() + "' is not the one that the case was cut with; backtest it")
                .toList());
    }

    private static Score precision(CaseAttempt answer) {
        return share(answer.raised(), answer.frozen().expected(), "did not expect ");
    }

    private static Score recall(CaseAttempt answer) {
        return share(answer.frozen().expected(), answer.raised(), "missed ");
    }

    private static Score silence(CaseAttempt answer) {
        if (!answer.frozen().expected().isEmpty() || answer.frozen().messages() > 0) {
            return Score.NONE;
        }
        return Score.of(Stream.concat(
                        answer.raised().stream().map(flag -> "raised " + flag),
                        answer.sent().stream()
                                .filter(sent -> !sent.isAlert())
                                .map(sent -> "posted to " + sent.channel()))
                .toList());
    }

    private static Score share(Set<Case.Flag> all, Set<Case.Flag> right, String fault) {
        List<String> wrong = all.stream()
                .filter(flag -> !right.contains(flag))
                .map(String::valueOf)
                .toList();
        return all.isEmpty()
                ? Score.NONE
                : new Score(
                        1 - (double) wrong.size() / all.size(),
                        all.size(),
                        wrong.isEmpty() ? "" : fault + String.join(", ", wrong));
    }
}
