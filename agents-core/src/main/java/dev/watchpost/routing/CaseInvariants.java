package dev.watchpost.routing;

import dev.watchpost.internal.Spelling;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.internal.document.Value;
import dev.watchpost.routing.RoutingCase.Kind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What must hold between the cases of a document and the host's declaration, for the document to be saved. */
final class CaseInvariants {
    private static final int MAX_CASES = 20;
    private static final Pattern CUSTOM_KEY = Pattern.compile("[a-z0-9-]{1,40}");

    private CaseInvariants() {}

    static void check(Value cases, RoutingHost host) {
        List<Value> all = RoutingReader.atMost(MAX_CASES, "cases", cases);
        Set<String> keys = new HashSet<>();
        for (int i = 0; i < all.size(); i++) {
            Fields fields = all.get(i).fields();
            Kind kind = host.kindOf(fields.get("key").text().orElse(""));
            checkUnique(fields.get("key"), keys);
            checkKey(fields, kind, host);
            checkFlags(fields, kind);
            if (kind == Kind.FALLBACK && i < all.size() - 1) {
                all.get(i).problem("the fallback must be the last case");
            }
        }
        for (RoutingCase builtIn : host.builtIns()) {
            if (cases.isPresent() && !keys.contains(builtIn.key())) {
                cases.problem(
                        builtIn.kind() == Kind.FALLBACK
                                ? "the fallback " + Spelling.quote(builtIn.key()) + " is missing"
                                : "the built-in case " + Spelling.quote(builtIn.key())
                                        + " is missing; it can be disabled, but not deleted");
            }
        }
    }

    private static void checkKey(Fields fields, Kind kind, RoutingHost host) {
        Value value = fields.get("key");
        String key = value.text().orElse("");
        if (host.lanes().contains(key)) {
            value.problem(Spelling.quote(key) + " is reserved for a lane, which no message can be routed to");
        } else if (host.isTraceName(key)) {
            value.problem(Spelling.quote(key) + " is reserved: runs record a built-in case under that name");
        } else if (kind == Kind.CUSTOM) {
            checkCustomKey(value);
        } else if (!fields.get("builtin").bool().orElse(true)) {
            value.problem(Spelling.quote(key) + " is reserved for a built-in case");
        }
    }

    private static void checkFlags(Fields fields, Kind kind) {
        checkFlag(fields.get("builtin"), kind != Kind.CUSTOM, "built in");
        checkFlag(fields.get("modelDetect"), kind == Kind.MODEL_DETECTED, "detected by the model");
        checkFlag(fields.get("fallback"), kind == Kind.FALLBACK, "the fallback");
        if (kind == Kind.FALLBACK && !fields.get("enabled").bool().orElse(true)) {
            fields.get("enabled").problem("the fallback cannot be disabled");
        }
        Value predicates = fields.get("predicates");
        if (kind == Kind.CUSTOM || kind == Kind.BUILT_IN) {
            predicates.required();
        } else if (!predicates.list().isEmpty()) {
            predicates.problem("must be empty: "
                    + (kind == Kind.FALLBACK
                            ? "the fallback takes every message left"
                            : "the model detects this case"));
        }
    }

    private static void checkFlag(Value flag, boolean declared, String meaning) {
        if (flag.bool().orElse(false) != declared) {
            flag.problem("must be " + declared + ": this case is " + (declared ? "" : "not ") + meaning);
        }
    }

    static void checkCustomKey(Value key) {
        key.text()
                .filter(text -> !CUSTOM_KEY.matcher(text).matches())
                .ifPresent(text -> key.problem(Spelling.quote(text) + " must be 1 to 40 of a-z, 0-9 and -"));
    }

    static void checkUnique(Value key, Set<String> keysSoFar) {
        key.text()
                .filter(text -> !keysSoFar.add(text))
                .ifPresent(text -> key.problem(Spelling.quote(text) + " is used twice"));
    }
}
