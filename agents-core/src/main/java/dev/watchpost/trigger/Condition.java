package dev.watchpost.trigger;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.JsonLimits;
import dev.watchpost.internal.Text;
import dev.watchpost.internal.document.Document;
import dev.watchpost.trigger.internal.Clause;
import dev.watchpost.trigger.internal.ConditionReader;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a payload must be like, written as data. Every field named must hold. Immutable.
 *
 * <pre>{@code
 * ticket.status: [open, pending]        # any of
 * ticket: {priority: {not: low}}        # nested objects and dotted paths are the same
 * ticket.assignee: {exists: false}
 * ticket.subject: {prefix: "[VIP]"}
 * ticket.replies: {gte: 3, lt: 10}
 * }</pre>
 *
 * An array in the payload matches on any element. {@code 1} equals {@code 1.0}, but not {@code "1"}.
 */
public final class Condition {
    private static final Condition ALWAYS = new Condition(Json.object(), List.of());

    private final JsonNode source;
    private final List<Clause> clauses;
    private final String meaning;

    private Condition(JsonNode source, List<Clause> clauses) {
        this.source = source;
        this.clauses = clauses;
        this.meaning = clauses.stream().map(Clause::toString).sorted().collect(Collectors.joining("; "));
    }

    /** The condition that every payload meets. */
    public static Condition always() {
        return ALWAYS;
    }

    /**
     * The condition that a tree describes.
     *
     * @param tree a map or a Jackson object
     * @throws InvalidInputException naming each field that is wrong
     */
    public static Condition of(Object tree) {
        return Document.json(JsonLimits.tree("where", tree))
                .read(root -> root.attempt(() -> {
                            List<Clause> clauses = ConditionReader.read(root);
                            // Through text, so that the tree is the one that a store will give back.
                            return new Condition(Json.parse(Json.write(root.json())), clauses);
                        })
                        .orElse(ALWAYS));
    }

    /** Whether the payload meets the condition. */
    public boolean matches(JsonNode payload) {
        return Clause.allHold(clauses, payload);
    }

    /** The first field that fails, with what was expected and what was found; empty if the payload matches. */
    public Optional<String> whyNot(JsonNode payload) {
        return clauses.stream()
                .filter(clause -> !clause.holds(payload))
                .findFirst()
                .map(clause -> clause.whyNot(payload));
    }

    /** A copy of the tree, which {@link #of} reads back. */
    public JsonNode toJson() {
        return source.deepCopy();
    }

    /** Short, and the same however the fields are ordered or nested. */
    String fingerprint() {
        return Text.sha256(meaning).substring(0, 8);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Condition that && meaning.equals(that.meaning);
    }

    @Override
    public int hashCode() {
        return meaning.hashCode();
    }

    @Override
    public String toString() {
        return clauses.isEmpty() ? "always" : meaning;
    }
}
