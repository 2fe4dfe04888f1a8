package dev.watchpost.feedback.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.backtest.eval.internal.Case;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.feedback.Rating;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.document.Document;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.internal.document.Value;
import dev.watchpost.ledger.Subjects;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * An eval case, with the two fields that only a trial reads.
 *
 * @param queries the watch queries of the version that was rated
 */
record RatedCase(Case frozen, List<Item> items, List<WatchQuery> queries) {
    /** An alert that people rated, or a miss. */
    record Item(String subject, String tag, Rating rating, String title) {}

    /** @throws InvalidInputException naming the case and the field */
    static RatedCase read(JsonNode json) {
        Case frozen = Case.read(json);
        try {
            return Document.json(json).read(root -> {
                Fields fields = root.fields();
                fields.ignoreRest();
                List<Item> items = fields.get("feedback").list().stream()
                        .map(RatedCase::item)
                        .filter(item -> item.rating() != Rating.DISPUTED)
                        .toList();
                Value queries = fields.get("queries");
                return new RatedCase(
                        frozen,
                        items,
                        queries.attempt(() -> queries(frozen, queries)).orElse(List.of()));
            });
        } catch (InvalidInputException e) {
            throw new InvalidInputException("case " + frozen.id(), String.valueOf(e.getMessage()));
        }
    }

    Optional<WatchQuery> query(String tag) {
        return queries.stream().filter(query -> query.tag().equals(tag)).findFirst();
    }

    /** Whether it has what a model was shown and what its tools answered. */
    boolean hasTranscript() {
        return frozen.json().has("tools");
    }

    private static Item item(Value value) {
        Fields fields = value.fields();
        fields.get("reasons").list();
        return new Item(
                fields.get("subject").required().parsed(Subjects::of).orElse(""),
                fields.get("tag")
                        .required()
                        .parsed(tag -> RatingDesk.flagOf(tag).toLowerCase(Locale.ROOT))
                        .orElse(""),
                fields.get("rating").required().choice(Rating.class).orElse(Rating.DISPUTED),
                fields.get("title").text().orElse(""));
    }

    private static List<WatchQuery> queries(Case frozen, Value queries) {
        ObjectNode agent = Json.object().put("id", frozen.agent());
        return queries.isPresent()
                ? AgentDefinition.fromJson(agent.set("watch", queries.json())).watch()
                : List.of();
    }
}
