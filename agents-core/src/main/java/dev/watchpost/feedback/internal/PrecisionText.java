package dev.watchpost.feedback.internal;

import dev.watchpost.feedback.Precision;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Map;
import java.util.StringJoiner;

/** Words precision, for the weekly digest and the notice to operators. */
public final class PrecisionText {
    private PrecisionText() {}

    /** A Markdown list of the agents. Under each are its tags and its versions, if it has several. */
    public static String list(Map<String, Precision> byAgent) {
        StringJoiner list = new StringJoiner("\n");
        byAgent.forEach((agent, precision) -> {
            list.add("- `" + agent + "`: " + line(precision));
            if (precision.byTag().size() > 1) {
                precision.byTag().forEach((tag, part) -> list.add("  - `" + tag + "`: " + line(part)));
            }
            if (precision.byVersion().size() > 1) {
                precision
                        .byVersion()
                        .forEach((version, part) -> list.add("  - version " + version + ": " + line(part)));
            }
        });
        return list.toString();
    }

    static String line(Precision precision) {
        String share = precision
                .estimate()
                .map(estimate -> percent(estimate.value()) + " useful (" + percent(estimate.low()) + " to "
                        + percent(estimate.high()) + ") of " + precision.rated() + " rated")
                .orElse("too few ratings (" + precision.rated() + " of the " + Counts.MIN_RATED + " needed)");
        return share
                + (precision.missed() == 0 ? "" : ", " + precision.missed() + " missed")
                + precision
                        .costOfUsefulAlert()
                        .filter(cost -> cost.signum() > 0)
                        .map(cost -> ", " + cost.setScale(2, RoundingMode.CEILING) + " a useful alert")
                        .orElse("");
    }

    static String percent(double share) {
        return BigDecimal.valueOf(share).movePointRight(2).setScale(0, RoundingMode.HALF_UP) + "%";
    }
}
