package dev.watchpost.internal.document;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Durations;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Spelling;
import dev.watchpost.internal.Text;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One value of a {@link Document}, or the absence of one. Each typed accessor answers empty when the value is absent
 * or null, and also, having noted the problem, when it is of the wrong kind.
 */
public final class Value {
    private static final Pattern WHOLE_NUMBER = Pattern.compile("[+-]?[0-9]+(_[0-9]{3})*(\\.0+)?");

    private static final Pattern POINTED_THOUSANDS = Pattern.compile("[1-9][0-9]{0,2}\\.000");
    private static final Pattern SHARE = Pattern.compile("([0-9]{0,20}[.,]?[0-9]{1,20}(?:[eE]-[0-9]{1,3})?)\\h*(%)?");

    /**
     * What YAML's reading of a scalar does not show.
     *
     * @param lostText why free text would have lost a part here
     */
    record Source(List<String> joinedLines, Optional<String> lostText) {
        static final Source PLAIN = new Source(List.of(), Optional.empty());
    }

    private final Place place;
    private final JsonNode json;
    private final String spelling;
    private final List<Value> items;
    private final Map<String, Value> entries;
    private final Source source;
    private @Nullable Fields fields;

    private Value(
            Place place, JsonNode json, String spelling, List<Value> items, Map<String, Value> entries, Source source) {
        this.source = source;
        this.place = place;
        this.json = json;
        this.spelling = spelling;
        this.items = items;
        this.entries = entries;
    }

    static Value ofScalar(Place place, JsonNode json, String spelling) {
        return ofScalar(place, json, spelling, Source.PLAIN);
    }

    static Value ofScalar(Place place, JsonNode json, String spelling, Source source) {
        return new Value(place, json, spelling, List.of(), Map.of(), source);
    }

    static Value ofList(Place place, List<Value> items) {
        ArrayNode json = Json.array();
        items.forEach(item -> json.add(item.json));
        return new Value(place, json, "", List.copyOf(items), Map.of(), Source.PLAIN);
    }

    static Value ofObject(Place place, Map<String, Value> entries) {
        ObjectNode json = Json.object();
        entries.forEach((key, value) -> json.set(key, value.json));
        return new Value(place, json, "", List.of(), Collections.unmodifiableMap(entries), Source.PLAIN);
    }

    /** Stands for a key that this object lacks. */
    Value absent(String key) {
        return ofScalar(
                new Place(place.document(), Place.join(place.path(), key), place.line()),
                MissingNode.getInstance(),
                "");
    }

    /** The value as a tree; a missing node if it is absent. */
    public JsonNode json() {
        return json;
    }

    /** Whether the value is there and is not null. */
    public boolean isPresent() {
        return !json.isMissingNode() && !json.isNull();
    }

    /** Whether nothing at all was written here, not even {@code null}. */
    public boolean isUnwritten() {
        return !isPresent() && spelling.isEmpty();
    }

    /** Whether it was typed into a file, rather than stored or built. */
    public boolean isInFile() {
        return place.line() > 0;
    }

    /** Notes a problem at this value. */
    public void problem(String message) {
        place.note(message);
    }

    /** This value, having noted a problem if it is absent, null or blank. */
    public Value required() {
        if (!isPresent() || (json.isTextual() && spelling.isBlank())) {
            problem("is required");
        }
        return this;
    }

    /** What the step gives; empty if it noted a problem, or threw {@link InvalidInputException}, which is noted here. */
    public <T> Optional<T> attempt(Supplier<@Nullable T> step) {
        int before = place.document().problemCount();
        try {
            T result = step.get();
            return place.document().problemCount() == before ? Optional.ofNullable(result) : Optional.empty();
        } catch (InvalidInputException e) {
            e.problems().forEach(problem -> problem(problem.message()));
            return Optional.empty();
        }
    }

    /** The target with this value set on it by a wither; unchanged if the value is absent or the wither refuses it. */
    public <T, V> T applyTo(T target, Function<Value, Optional<V>> accessor, BiFunction<T, V, T> wither) {
        return accessor.apply(this)
                .flatMap(value -> attempt(() -> wither.apply(target, value)))
                .orElse(target);
    }

    /** A scalar as it was typed, so {@code 1.10} stays that, without the spaces around it. Blank counts as absent. */
    public Optional<String> text() {
        if (json.isContainerNode()) {
            problem("must be text, not " + kind() + "; put it in quotes if it starts with { or [ or contains ': '");
            return Optional.empty();
        }
        return isPresent() && !spelling.isBlank() ? Optional.of(spelling.strip()) : Optional.empty();
    }

    /** Like {@link #text}, for prose or code, where a {@code #word} at the end is more likely text than a comment. */
    public Optional<String> freeText() {
        source.lostText().ifPresent(place::suspect);
        return text();
    }

    /** The lines as they were typed, if YAML may have joined some of them; otherwise none. */
    public List<String> joinedLines() {
        return source.joinedLines();
    }

    /** The text, through a parser that throws {@link InvalidInputException}. */
    public <T> Optional<T> parsed(Function<String, T> parser) {
        return text().flatMap(text -> attempt(() -> parser.apply(text)));
    }

    /** A whole number. */
    public Optional<Integer> integer() {
        return parsed(text -> {
            if (text.length() > 40 || !WHOLE_NUMBER.matcher(text).matches()) {
                throw new InvalidInputException("", "must be a whole number, not " + Spelling.quote(text));
            }
            if (POINTED_THOUSANDS.matcher(text).matches()) {
                throw new InvalidInputException(
                        "",
                        text + " could mean " + text.replace(".000", "") + " or " + text.replace(".", "")
                                + "; write one of these");
            }
            BigInteger number = new BigDecimal(text.replace("_", "")).toBigInteger();
            if (number.bitLength() >= Integer.SIZE) {
                throw new InvalidInputException("", text + " is too large");
            }
            return number.intValue();
        });
    }

    /** A number from 0 to 1, with a decimal point or comma, or as a percentage. */
    public Optional<Double> share() {
        return parsed(text -> {
            Matcher share = SHARE.matcher(text);
            double number = share.matches()
                    ? new BigDecimal(share.group(1).replace(',', '.'))
                            .movePointLeft(share.group(2) == null ? 0 : 2)
                            .doubleValue()
                    : Double.NaN;
            if (!(number <= 1)) {
                throw new InvalidInputException(
                        "", "must be from 0 to 1, as in 0.8 or 80%, not " + Spelling.quote(text));
            }
            return number;
        });
    }

    /** True, yes or on; or false, no or off; in any letter case. */
    public Optional<Boolean> bool() {
        return parsed(text -> switch (Spelling.fold(text)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw new InvalidInputException("", "must be true or false, not " + Spelling.quote(text));
        });
    }

    /** A length of time, as {@link Durations#parse} reads it. */
    public Optional<Duration> duration() {
        return parsed(Durations::parse);
    }

    /** A constant of the enum, in any letter case, with {@code -} or {@code _} between words. */
    public <E extends Enum<E>> Optional<E> choice(Class<E> type) {
        return parsed(text -> {
            List<E> constants = List.of(type.getEnumConstants());
            return constants.stream()
                    .filter(constant -> Spelling.fold(constant.name()).equals(Spelling.fold(text)))
                    .findFirst()
                    .orElseThrow(() -> new InvalidInputException(
                            "",
                            "unknown value " + Spelling.quote(text) + "; "
                                    + Spelling.advice(
                                            text,
                                            constants.stream().map(Text::name).toList())));
        });
    }

    /** The items of a list. A single value is a list of one, and an absent one a list of none. */
    public List<Value> list() {
        if (json.isArray()) {
            return items;
        }
        return isPresent() ? List.of(this) : List.of();
    }

    /** Distinct names from a list, or from text with commas between them, each through a parser as in {@link #parsed}. */
    public List<String> names(UnaryOperator<String> parser) {
        Set<String> names = new LinkedHashSet<>();
        for (Value item : list()) {
            Arrays.stream(item.text().orElse("").split(",", -1))
                    .map(String::strip)
                    .filter(name -> !name.isEmpty())
                    .forEach(name -> item.attempt(() -> parser.apply(name)).ifPresent(names::add));
        }
        return List.copyOf(names);
    }

    /** An object whose keys are the author's own, as written and in order. */
    public Map<String, Value> entries() {
        if (isPresent() && !json.isObject()) {
            problem("must be an object of 'key: value' pairs, not " + kind());
        }
        return entries;
    }

    /** An object whose keys the reader knows. An absent value has no fields. */
    public Fields fields() {
        if (fields == null) {
            fields = new Fields(this);
            place.document().opened(fields);
        }
        return fields;
    }

    private String kind() {
        if (json.isContainerNode()) {
            return json.isArray() ? "a list" : "an object";
        }
        return Spelling.quote(spelling);
    }
}
