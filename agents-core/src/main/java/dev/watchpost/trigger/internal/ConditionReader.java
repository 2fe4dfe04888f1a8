package dev.watchpost.trigger.internal;

import dev.watchpost.internal.Spelling;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.internal.document.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a condition's tree into clauses, and refuses what could only ever fail to match. */
public final class ConditionReader {
    private static final List<String> OPERATORS = List.of("exists", "not", "prefix", "gt", "gte", "lt", "lte");

    /** Operators of other rule languages. Taken for nested fields, they would make a trigger that never fires. */
    private static final Pattern FOREIGN_OPERATOR = Pattern.compile(
            "\\$?(regexp?|matches|like|contains|suffix|wildcard|(starts|ends)with|n?in|notin|n?eq|ne|(not)?equals|anyof|oneof"
                    + "|anythingbut|exist|numeric|between|min|max|[gl]e|(greater|less)than|or|and)"
                    + "|\\$(exists|not|[gl]te?)|[<>=!]+");

    private ConditionReader() {}

    /** The clauses in the order written. They are of no use if a problem was noted. */
    public static List<Clause> read(Value condition) {
        List<Clause> clauses = new ArrayList<>();
        Value negation = condition.entries().get("not");
        if (negation != null && negation.json().isObject()) {
            negation.problem("must be under the field that it is about, as in status: {not: closed}");
        }
        readFields(condition, FieldPath.ROOT, clauses);
        return List.copyOf(clauses);
    }

    private static void readFields(Value object, FieldPath parent, List<Clause> clauses) {
        object.entries()
                .forEach((key, value) -> value.attempt(() -> parent.then(FieldPath.parse(key)))
                        .ifPresent(path -> {
                            if (namesFields(value)) {
                                readFields(value, path, clauses);
                            } else {
                                clauses.add(new Clause(path, check(value)));
                            }
                        }));
    }

    private static boolean namesFields(Value value) {
        return value.json().isObject()
                && !value.entries().isEmpty()
                && value.entries().keySet().stream()
                        .map(Spelling::fold)
                        .noneMatch(key -> OPERATORS.contains(key)
                                || FOREIGN_OPERATOR.matcher(key).matches());
    }

    private static Check check(Value value) {
        if (value.isUnwritten()) {
            return refuse(value, "has no value; to ask for a missing field write {exists: false}");
        }
        if (!value.isPresent()) {
            return new Check.Not(new Check.Exists());
        }
        if (value.json().isContainerNode()) {
            if (value.json().isEmpty()) {
                return refuse(value, "is empty, so nothing could match it");
            }
            return value.json().isArray() ? anyOf(value.list()) : operators(value);
        }
        Object key = Scalars.key(value.json());
        return key == null
                ? refuse(value, "must be text, a finite number, true or false")
                : new Check.OneOf(Set.of(key));
    }

    private static Check anyOf(List<Value> items) {
        Set<Object> keys = new HashSet<>();
        List<Check> checks = new ArrayList<>();
        for (Value item : items) {
            Check check = check(item);
            if (check instanceof Check.OneOf equal) {
                keys.addAll(equal.keys());
            } else {
                checks.add(check);
            }
        }
        if (!keys.isEmpty()) {
            checks.add(new Check.OneOf(Set.copyOf(keys)));
        }
        return checks.size() == 1 ? checks.get(0) : new Check.AnyOf(List.copyOf(checks));
    }

    private static Check operators(Value object) {
        Fields fields = object.fields();
        fields.ignoreRest();
        List<Check> checks = new ArrayList<>();
        object.entries().forEach((key, value) -> {
            if (!OPERATORS.contains(Spelling.fold(key))) {
                value.problem("is no operator; use a value, a list of values, or " + String.join(", ", OPERATORS)
                        + ". If it is a field of the payload, end a dotted path with it");
            }
        });
        if (fields.has("exists")) {
            fields.get("exists")
                    .required()
                    .bool()
                    .ifPresent(exists -> checks.add(exists ? new Check.Exists() : new Check.Not(new Check.Exists())));
        }
        if (fields.has("not")) {
            checks.add(new Check.Not(check(fields.get("not"))));
        }
        if (fields.has("prefix")) {
            checks.add(prefix(fields.get("prefix")));
        }
        Check.Bound low = bound(fields, "gt", "gte");
        Check.Bound high = bound(fields, "lt", "lte");
        if (low != null || high != null) {
            checks.add(
                    isEmpty(low, high) ? refuse(object, "no number lies in this range") : new Check.Range(low, high));
        }
        return checks.size() == 1 ? checks.get(0) : new Check.AllOf(List.copyOf(checks));
    }

    private static Check prefix(Value value) {
        List<Check> checks = new ArrayList<>();
        for (Value item : value.list()) {
            String start = item.json().textValue();
            checks.add(
                    start == null || start.isEmpty()
                            ? refuse(item, "must be text that is not empty; put it in quotes")
                            : new Check.Prefix(start));
        }
        if (checks.isEmpty()) {
            return refuse(value, "needs the text to start with");
        }
        return checks.size() == 1 ? checks.get(0) : new Check.AnyOf(List.copyOf(checks));
    }

    private static Check.@Nullable Bound bound(Fields fields, String exclusive, String inclusive) {
        boolean isInclusive = fields.has(inclusive);
        if (!isInclusive && !fields.has(exclusive)) {
            return null;
        }
        Value value = fields.get(isInclusive ? inclusive : exclusive);
        if (isInclusive && fields.has(exclusive)) {
            value.problem("cannot be used together with " + exclusive);
        }
        BigDecimal number = Scalars.number(value.json());
        if (number == null) {
            value.problem("must be a number, without quotes");
            return null;
        }
        return new Check.Bound(number, isInclusive);
    }

    private static boolean isEmpty(Check.@Nullable Bound low, Check.@Nullable Bound high) {
        return low != null
                && high != null
                && low.number().compareTo(high.number()) >= (low.inclusive() && high.inclusive() ? 1 : 0);
    }

    private static Check refuse(Value value, String message) {
        value.problem(message);
        return new Check.AnyOf(List.of());
    }
}
