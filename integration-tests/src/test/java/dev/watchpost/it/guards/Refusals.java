package dev.watchpost.it.guards;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import java.util.Optional;
import java.util.function.Supplier;

/** What the properties of all parsers share. */
final class Refusals {
    private Refusals() {}

    /** Empty if Watchpost refused the input and said why. Any other exception is a fault, and passes through. */
    static <T> Optional<T> unlessRefused(Supplier<T> parse) {
        try {
            return Optional.of(parse.get());
        } catch (InvalidInputException e) {
            assertThat(e.problems())
                    .isNotEmpty()
                    .noneMatch(problem -> problem.message().isBlank());
            return Optional.empty();
        }
    }

    /** The tree as it would come back from the store. */
    static JsonNode stored(JsonNode tree) {
        return Json.parse(Json.write(tree));
    }
}
