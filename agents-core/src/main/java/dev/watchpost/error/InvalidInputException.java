package dev.watchpost.error;

import java.util.List;
import java.util.stream.Collectors;

/** A file, document, setting or argument is wrong. Nothing was changed, and trying again will not help. */
public final class InvalidInputException extends WatchpostException {
    private final List<Problem> problems;

    /** Reports several problems at once, one a line. */
    public InvalidInputException(List<Problem> problems) {
        super(problems.stream().map(Problem::toString).collect(Collectors.joining("\n")));
        this.problems = List.copyOf(problems);
    }

    /** Reports one problem. */
    public InvalidInputException(String where, String message) {
        this(List.of(new Problem(where, message)));
    }

    /** Everything that was found wrong, in the order of the input. */
    public List<Problem> problems() {
        return problems;
    }
}
