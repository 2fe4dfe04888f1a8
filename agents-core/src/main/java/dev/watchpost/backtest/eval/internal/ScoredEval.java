package dev.watchpost.backtest.eval.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.backtest.eval.EvalReport;
import dev.watchpost.backtest.eval.Score;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.document.Document;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.internal.document.TextFiles;
import dev.watchpost.internal.document.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The inside of an {@link EvalReport}, and its baseline file.
 *
 * @param dataSet a hash of the cases
 */
record ScoredEval(
        String dataSet,
        Map<String, Map<String, Score>> cases,
        List<String> warnings,
        long modelRuns,
        long modelCalls,
        Optional<BigDecimal> cost,
        boolean cutShort)
        implements EvalReport {
    private static final int DECIMALS = 6;
    private static final int CASES_NAMED = 5;

    @Override
    public Map<String, Double> scores() {
        Map<String, List<Score>> byName = new LinkedHashMap<>();
        cases.values()
                .forEach(scores ->
                        scores.forEach((name, score) -> byName.computeIfAbsent(name, unused -> new ArrayList<>())
                                .add(score)));
        Map<String, Double> means = new LinkedHashMap<>();
        byName.forEach((name, scores) -> {
            double sum = scores.stream()
                    .mapToDouble(score -> score.value() * score.weight())
                    .sum();
            means.put(
                    name,
                    rounded(sum / scores.stream().mapToLong(Score::weight).sum())
                            .doubleValue());
        });
        return means;
    }

    @Override
    public void saveBaseline(Path file) {
        if (cutShort) {
            throw new InvalidInputException("baseline", "cannot come from an eval that its spending cap cut short");
        }
        if (!faults("completed").isEmpty()) {
            throw new InvalidInputException(
                    "baseline", "cannot come from an eval in which a run failed:" + faults("completed"));
        }
        ObjectNode json = Json.object().put("data_set", dataSet);
        json.set("scores", Json.tree(scores()));
        TextFiles.write(file, json.toPrettyString() + "\n");
    }

    @Override
    public List<String> regressions(Path baseline, double tolerance) {
        if (!(tolerance >= 0 && tolerance <= 1)) {
            throw new InvalidInputException("tolerance", "must be from 0 to 1");
        }
        Map<String, Double> scores = scores();
        List<String> regressions = new ArrayList<>();
        read(baseline).forEach((name, before) -> {
            Double now = scores.get(name);
            if (now == null) {
                regressions.add(name + " was " + show(before) + ", and now applies to no case");
            } else if (rounded(before - now).compareTo(rounded(tolerance)) > 0) {
                regressions.add(name + " fell from " + show(before) + " to " + show(now) + faults(name));
            }
        });
        return regressions;
    }

    private Map<String, Double> read(Path file) {
        return Document.yaml(String.valueOf(file.getFileName()), TextFiles.read(file))
                .read(root -> {
                    Fields fields = root.fields();
                    Value hash = fields.get("data_set").required();
                    if (hash.text().filter(text -> !text.equals(dataSet)).isPresent()) {
                        hash.problem(
                                "is another than the one that was run; scores of different cases cannot be compared, so save a new baseline");
                    }
                    Map<String, Double> scores = new LinkedHashMap<>();
                    fields.get("scores").required().entries().forEach((name, value) -> {
                        double score = value.json().asDouble(Double.NaN);
                        if (score >= 0 && score <= 1) {
                            scores.put(name, score);
                        } else {
                            value.problem("must be a number from 0 to 1");
                        }
                    });
                    return scores;
                });
    }

    private String faults(String name) {
        return cases.entrySet().stream()
                .flatMap(scored -> Stream.ofNullable(scored.getValue().get(name))
                        .filter(score -> score.value() < 1)
                        .map(score -> "\n  case " + scored.getKey() + ": " + score.note()))
                .limit(CASES_NAMED)
                .collect(Collectors.joining());
    }

    private static BigDecimal rounded(double value) {
        return BigDecimal.valueOf(value).setScale(DECIMALS, RoundingMode.HALF_UP);
    }

    private static String show(double score) {
        return rounded(score).stripTrailingZeros().toPlainString();
    }
}
