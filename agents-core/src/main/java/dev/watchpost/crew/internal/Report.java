package dev.watchpost.crew.internal;

import dev.watchpost.crew.CrewHealth;
import dev.watchpost.feedback.Precision;
import dev.watchpost.feedback.internal.PrecisionText;
import dev.watchpost.spend.internal.Money;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@link CrewHealth}, and its wording. */
record Report(
        LocalDate first,
        LocalDate last,
        boolean hasSufficientData,
        List<Figure> figures,
        Map<String, BigDecimal> costByAgent,
        Map<String, Precision> precision,
        List<Outcome> outcomes)
        implements CrewHealth {

    @Override
    public String toMarkdown() {
        String measures = figures.isEmpty()
                ? "No work ended on these days."
                : list(figures.stream().map(Figures::describe));
        StringBuilder text = new StringBuilder("## Crew health, " + first + " to " + last + "\n\n")
                .append(hasSufficientData ? measures : "Insufficient data: the measures need two weeks of runs.");
        if (!precision.isEmpty()) {
            text.append("\n\n## Precision\n\n").append(PrecisionText.list(precision));
        }
        if (!costByAgent.isEmpty()) {
            text.append("\n\n## Cost per agent\n\n")
                    .append(list(costByAgent.entrySet().stream()
                            .map(cost -> "`" + cost.getKey() + "`: " + cents(cost.getValue()))));
        }
        if (!outcomes.isEmpty()) {
            text.append("\n\n## Outcomes\n\n")
                    .append(list(outcomes.stream()
                            .map(outcome -> "`" + outcome.name() + "`: mean " + number(outcome.mean()) + " of "
                                    + outcome.count())));
        }
        return text.toString();
    }

    static String number(double value) {
        return Money.plain(BigDecimal.valueOf(value).setScale(2, RoundingMode.HALF_UP))
                .toPlainString();
    }

    /** Rounded up, so that a small cost does not read as none. */
    private static String cents(BigDecimal cost) {
        return cost.setScale(2, RoundingMode.CEILING).toPlainString();
    }

    private static String list(Stream<String> items) {
        return items.map(item -> "- " + item).collect(Collectors.joining("\n"));
    }
}
