package dev.watchpost.routing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.Problem;
import dev.watchpost.internal.document.Document;
import dev.watchpost.routing.RoutingCase.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A valid routing document. Immutable. To edit one, change its {@linkplain #toJson() JSON} and give that to {@link #fromJson}. */
public final class RoutingConfig {
    private final RoutingHost host;
    private final List<RoutingCase> cases;

    private RoutingConfig(RoutingHost host, List<RoutingCase> cases) {
        this.host = host;
        this.cases = List.copyOf(cases);
    }

    /** The host's built-in cases, unedited. */
    public static RoutingConfig defaults(RoutingHost host) {
        return new RoutingConfig(host, host.builtIns());
    }

    /**
     * Reads a document that is about to be saved or used.
     *
     * @throws InvalidInputException with every broken limit and invariant, each at its JSON path
     */
    public static RoutingConfig fromJson(JsonNode json, RoutingHost host) {
        return new RoutingConfig(host, Document.json(json).read(root -> {
            CaseInvariants.check(root.fields().get("cases"), host);
            return new RoutingReader(host.channels()).cases(root);
        }));
    }

    /**
     * Reads a document that was saved earlier, perhaps under another declaration. A case that the host now reserves or
     * no longer has, such as one named for a lane, is stripped; a new built-in is added above the fallback; a rule that
     * names a withdrawn channel never holds.
     *
     * @throws InvalidInputException if the document was never valid
     */
    public static RoutingConfig fromStoredJson(JsonNode json, RoutingHost host) {
        List<RoutingCase> cases = new ArrayList<>(Document.json(json).read(new RoutingReader(null)::cases));
        cases.removeIf(each -> each.kind() != host.kindOf(each.key())
                || host.lanes().contains(each.key())
                || host.isTraceName(each.key()));
        for (RoutingCase builtIn : host.builtIns()) {
            if (cases.stream().noneMatch(each -> each.key().equals(builtIn.key()))) {
                cases.add(builtIn);
            }
        }
        cases.sort(Comparator.comparing(each -> each.kind() == Kind.FALLBACK));
        return new RoutingConfig(host, cases);
    }

    /** The declaration that this document was checked against. */
    public RoutingHost host() {
        return host;
    }

    /** The cases in the order that they are tried, with the fallback last. */
    public List<RoutingCase> cases() {
        return cases;
    }

    /** The cases and branches that no message can reach, each at its JSON path. They do not stop a save. */
    public List<Problem> warnings() {
        return Reachability.warnings(this);
    }

    /** Builds a router that is pure, immutable, thread-safe and linear in the text. Compile once, and keep it. */
    public Router compile() {
        return new CompiledRouter(this);
    }

    /** The document, as a new tree. */
    public ObjectNode toJson() {
        return RoutingWriter.write(cases);
    }
}
