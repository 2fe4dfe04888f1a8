package dev.watchpost.spring;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.WatchpostException;
import java.sql.SQLException;
import java.util.stream.Collectors;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Puts a mistake in a file or a setting into words, in place of a stack of bean failures. */
final class WatchpostFailureAnalyzer extends AbstractFailureAnalyzer<WatchpostException> {
    @Override
    protected FailureAnalysis analyze(Throwable root, WatchpostException cause) {
        if (!(cause instanceof InvalidInputException invalid)) {
            String why = cause.getCause() instanceof SQLException driver ? "\n\n    " + driver.getMessage() : "";
            return new FailureAnalysis(
                    "Watchpost could not start: " + cause.getMessage() + why,
                    "Check that the database is up, and the URL, user and rights that Watchpost has for it.",
                    cause);
        }
        String problems =
                invalid.problems().stream().map(problem -> "\n    " + problem).collect(Collectors.joining());
        boolean aboutStore =
                invalid.problems().stream().anyMatch(problem -> problem.where().equals("store"));
        return new FailureAnalysis(
                "Watchpost's files or settings are wrong:\n" + problems,
                aboutStore
                        ? "Keep Watchpost's own state elsewhere: set watchpost.store.file, or declare a JdbcStore bean."
                        : "Correct each of these. What an agent lacks comes from a bean of its type, or from a"
                                + " watchpost.* property such as watchpost.data.allow or watchpost.model.name.",
                cause);
    }
}
