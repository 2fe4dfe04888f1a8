package dev.watchpost.feedback.internal;

import com.fasterxml.jackson.databind.JsonNode;

/** Opens the package-private reading of a case's feedback to the tests of bad input. */
public final class RatedCases {
    private RatedCases() {}

    public static int ratings(JsonNode evalCase) {
        return RatedCase.read(evalCase).items().size();
    }
}
