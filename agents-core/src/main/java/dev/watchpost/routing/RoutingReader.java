package dev.watchpost.routing;

import dev.watchpost.internal.Spelling;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.internal.document.Value;
import dev.watchpost.routing.RoutingCase.Branch;
import dev.watchpost.routing.RoutingCase.Kind;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the shape of a routing document, and holds each rule and branch to its limits. */
final class RoutingReader {
    static final int VERSION = 1;

    private static final int MAX_PREDICATES = 8;
    private static final int MAX_BRANCHES = 8;
    private static final int MAX_KEYWORDS = 12;
    private static final int MAX_CHARACTERS = 60;

    /** No character decomposes into more chars than this, so a longer text is refused without being normalised. */
    private static final int MAX_CHARS_PER_CHARACTER = 6;

    private static final Pattern BLANK = Pattern.compile("[\\p{IsWhite_Space}\\p{Cc}\\p{Cf}]*");
    private static final List<String> KINDS = List.of("channel-is", "sender-is-staff", "text-matches", "slot-present");

    private final @Nullable List<String> channels;

    /** A reader that lets rules name these channels; if null, any. */
    RoutingReader(@Nullable List<String> channels) {
        this.channels = channels;
    }

    List<RoutingCase> cases(Value root) {
        Value version = root.fields().get("version").required();
        if (version.integer().orElse(VERSION) != VERSION) {
            version.problem("must be " + VERSION);
        }
        return root.fields().get("cases").required().list().stream()
                .map(each -> readCase(each.fields()))
                .toList();
    }

    private RoutingCase readCase(Fields fields) {
        Set<String> branchKeys = new HashSet<>();
        return new RoutingCase(
                fields.get("key").required().text().orElse(""),
                name(fields.get("label")),
                kind(fields),
                fields.get("enabled").required().bool().orElse(true),
                rule(fields.get("predicates")),
                atMost(MAX_BRANCHES, "branches", fields.get("branches")).stream()
                        .map(each -> branch(each.fields(), branchKeys))
                        .toList());
    }

    private static Kind kind(Fields fields) {
        boolean builtIn = fields.get("builtin").required().bool().orElse(false);
        boolean modelDetect = fields.get("modelDetect").bool().orElse(false);
        if (fields.get("fallback").bool().orElse(false)) {
            return Kind.FALLBACK;
        }
        if (modelDetect) {
            return Kind.MODEL_DETECTED;
        }
        return builtIn ? Kind.BUILT_IN : Kind.CUSTOM;
    }

    private Branch branch(Fields fields, Set<String> keysSoFar) {
        Value key = fields.get("key").required();
        CaseInvariants.checkCustomKey(key);
        CaseInvariants.checkUnique(key, keysSoFar);
        return new Branch(
                key.text().orElse(""),
                name(fields.get("label")),
                rule(fields.get("entersWhen").required()));
    }

    private List<RoutingPredicate> rule(Value predicates) {
        return atMost(MAX_PREDICATES, "predicates", predicates).stream()
                .flatMap(each -> predicate(each.fields()).stream())
                .toList();
    }

    private Optional<RoutingPredicate> predicate(Fields fields) {
        Value kind = fields.get("kind").required();
        String name = kind.text().orElse("");
        return switch (name) {
            case "channel-is" -> Optional.of(new RoutingPredicate.ChannelIs(channel(fields.get("channel"))));
            case "sender-is-staff" -> Optional.of(new RoutingPredicate.SenderIsStaff());
            case "text-matches" -> Optional.of(new RoutingPredicate.TextMatches(keywords(fields.get("keywords"))));
            case "slot-present" -> Optional.of(new RoutingPredicate.SlotPresent(name(fields.get("slot"))));
            default -> {
                if (!name.isEmpty()) {
                    kind.problem("unknown kind " + Spelling.quote(name) + "; " + Spelling.advice(name, KINDS));
                }
                fields.ignoreRest();
                yield Optional.empty();
            }
        };
    }

    private String channel(Value value) {
        String channel = value.required().text().orElse("");
        if (channels != null && !channel.isEmpty() && !channels.contains(channel)) {
            value.problem("unknown channel " + Spelling.quote(channel) + "; " + Spelling.advice(channel, channels));
        }
        return channel;
    }

    private static List<String> keywords(Value value) {
        if (value.list().isEmpty()) {
            value.problem("needs at least one keyword");
        }
        return atMost(MAX_KEYWORDS, "keywords", value).stream()
                .map(RoutingReader::keyword)
                .toList();
    }

    /** The spaces around a keyword are part of it: they are how an operator asks for a whole word. */
    private static String keyword(Value value) {
        String keyword = value.json().isTextual()
                ? value.json().textValue()
                : value.text().orElse("");
        if (!value.json().isContainerNode() && BLANK.matcher(keyword).matches()) {
            value.problem("must not be blank");
        }
        return withinLength(value, keyword);
    }

    private static String name(Value value) {
        return withinLength(value, value.required().text().orElse(""));
    }

    private static String withinLength(Value value, String text) {
        if (text.length() > MAX_CHARACTERS * MAX_CHARS_PER_CHARACTER
                || Normalizer.normalize(text, Normalizer.Form.NFC).codePoints().count() > MAX_CHARACTERS) {
            value.problem("must be at most " + MAX_CHARACTERS + " characters");
        }
        return text;
    }

    static List<Value> atMost(int limit, String things, Value value) {
        if (value.list().size() > limit) {
            value.problem("has " + value.list().size() + " " + things + "; the limit is " + limit);
        }
        return value.list();
    }
}
