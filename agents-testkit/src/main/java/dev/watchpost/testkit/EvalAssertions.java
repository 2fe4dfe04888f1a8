package dev.watchpost.testkit;

import dev.watchpost.backtest.eval.EvalReport;
import dev.watchpost.feedback.TrialReport;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Fails a test when an eval's scores have fallen, or a trial has lost useful alerts. */
public final class EvalAssertions {
    private static final String UPDATE = "watchpost.baseline.update";

    private EvalAssertions() {}

    /** Asserts that a change loses no alert that people found useful, and that its trial could tell. */
    public static void assertNoRegression(TrialReport report) {
        assertNoRegression(report, 0);
    }

    /** The same for a change that may lose so many useful alerts, for the false ones that it removes. */
    public static void assertNoRegression(TrialReport report, int allowedLosses) {
        List<String> lines = new ArrayList<>(report.regressions(allowedLosses));
        if (!lines.isEmpty()) {
            lines.addAll(report.warnings());
            throw new AssertionError("The change " + report.summary() + ":\n" + String.join("\n", lines));
        }
    }

    /** Asserts that no score is below the baseline's, as suits a scripted or recorded model. */
    public static void assertNoRegression(EvalReport report, Path baseline) {
        assertNoRegression(report, baseline, 0);
    }

    /**
     * Asserts that no score is more than the tolerance below the baseline's. A missing baseline fails the test. With the
     * system property {@code watchpost.baseline.update=true} the report becomes the baseline instead.
     */
    public static void assertNoRegression(EvalReport report, Path baseline, double tolerance) {
        if (Boolean.getBoolean(UPDATE)) {
            report.saveBaseline(baseline);
        }
        String advice = "To accept " + report.scores() + " as the baseline, run with -D" + UPDATE + "=true.";
        if (Files.notExists(baseline)) {
            throw new AssertionError("There is no baseline at " + baseline + ". " + advice);
        }
        List<String> lines = new ArrayList<>(report.regressions(baseline, tolerance));
        if (!lines.isEmpty()) {
            lines.addAll(report.warnings());
            throw new AssertionError("The agent has got worse:\n" + String.join("\n", lines) + "\n" + advice);
        }
    }
}
