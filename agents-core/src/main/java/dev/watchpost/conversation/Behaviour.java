package dev.watchpost.conversation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.error.Problem;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.model.PromptSection;
import dev.watchpost.routing.Router;
import dev.watchpost.routing.RoutingCase;
import dev.watchpost.routing.RoutingConfig;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How one agent treats its contacts: a valid document of routing and content, with its router compiled. Immutable. To
 * edit one, change its {@linkplain #toJson() JSON} and save that.
 */
public final class Behaviour {
    private static final int VERSION_LENGTH = 16;

    private final ConversationHost host;
    private final RoutingConfig routing;
    private final Content company;
    private final Map<String, CaseContent> cases = new LinkedHashMap<>();
    private final @Nullable CommentLane comments;
    private final Router router;
    private final Prompts prompts;
    private final String promptVersion;

    Behaviour(
            ConversationHost host,
            RoutingConfig routing,
            Content company,
            Map<String, CaseContent> contents,
            @Nullable CommentLane comments) {
        this.host = host;
        this.routing = routing;
        this.company = company;
        routing.cases().forEach(each -> cases.put(each.key(), contents.getOrDefault(each.key(), CaseContent.NONE)));
        this.comments = comments;
        this.router = routing.compile();
        Map<String, Content> detected = new LinkedHashMap<>();
        routing.cases().stream()
                .filter(each -> each.enabled() && each.kind() == RoutingCase.Kind.MODEL_DETECTED)
                .forEach(
                        each -> detected.put(each.key(), caseContent(each.key()).content()));
        this.prompts = new Prompts(host, detected);
        this.promptVersion = hashOfEverythingRendered();
    }

    /** The behaviour before any edit: the host's built-in cases, and no content. */
    public static Behaviour defaults(ConversationHost host) {
        return read(Json.object(), host);
    }

    /**
     * Reads a document that is about to be saved. Without a {@code routing} block, it has the host's built-in cases.
     *
     * @throws InvalidInputException with every problem, each at its JSON path
     */
    public static Behaviour read(JsonNode json, ConversationHost host) {
        return new BehaviourReader(host, false).read(json);
    }

    /** Reads a document that was saved earlier, as {@link RoutingConfig#readStored} does. A stripped case takes its content along. */
    public static Behaviour readStored(JsonNode json, ConversationHost host) {
        return new BehaviourReader(host, true).read(json);
    }

    /** The cases, and through them the host's channels and lanes. */
    public RoutingConfig routing() {
        return routing;
    }

    /** The compiled rules. */
    public Router router() {
        return router;
    }

    /** The cases and branches that no message can reach, each at its path in this document. */
    public List<Problem> warnings() {
        return BehaviourReader.underRouting(routing.warnings());
    }

    /** A hash of the routing and of every prompt that can be rendered, apart from the facts of a turn. */
    public String promptVersion() {
        return promptVersion;
    }

    /** The other agent that answers in this case, if the document or the host names one. */
    public Optional<String> agentOf(String caseKey) {
        return Optional.ofNullable(caseContent(caseKey).agent()).or(() -> host.agentOf(caseKey));
    }

    /** The content in force for a case or one of its branches, with what it inherits. */
    public ObjectNode content(String caseKey, @Nullable String branchKey) {
        return caseContent(caseKey).inheriting(company, branchKey).toJson();
    }

    /**
     * The prompt for a case or one of its branches. A turn adds its facts, and the runtime the agent's own sections.
     *
     * @throws NotFoundException if there is no such case
     */
    public List<PromptSection> prompt(String caseKey, @Nullable String branchKey) {
        CaseContent content = caseContent(caseKey);
        return agentOf(caseKey).isPresent()
                ? prompts.forAnotherAgent(content.inheriting(Content.NONE, branchKey))
                : prompts.forCustomers(content.inheriting(company, branchKey));
    }

    /** Whether the comment lane is switched on for this channel. */
    public boolean moderatesCommentsOn(String channel) {
        return comments != null && comments.switches().getOrDefault(channel, false);
    }

    /** The comment lane's prompt; empty if the host has no such lane. */
    public List<PromptSection> commentPrompt() {
        return comments == null ? List.of() : prompts.forComments(comments.content());
    }

    /** Every section that a prompt of this host can have, and who can change it. */
    public List<SectionInfo> inventory() {
        return Section.inventory(host.routing());
    }

    /** The whole document, as a new tree, with an entry for every case. */
    public ObjectNode toJson() {
        ObjectNode json = Json.object();
        json.set("routing", routing.toJson());
        json.set("company", company.toJson());
        cases.forEach((key, content) -> json.withObjectProperty("cases").set(key, content.toJson()));
        if (comments != null) {
            json.putObject("lanes").set(CommentLane.NAME, comments.toJson());
        }
        return json;
    }

    private CaseContent caseContent(String caseKey) {
        CaseContent content = cases.get(caseKey);
        if (content == null) {
            throw new NotFoundException("case", caseKey);
        }
        return content;
    }

    private String hashOfEverythingRendered() {
        ArrayNode parts = Json.array().add(routing.toJson());
        for (RoutingCase each : routing.cases()) {
            if (each.routable()) {
                parts.add(agentOf(each.key()).orElse(null)).add(hash(prompt(each.key(), null)));
                each.branches().forEach(branch -> parts.add(hash(prompt(each.key(), branch.key()))));
            }
        }
        parts.add(hash(commentPrompt())).add(Json.tree(comments == null ? Map.of() : comments.switches()));
        return Text.sha256(parts.toString()).substring(0, VERSION_LENGTH);
    }

    private static String hash(List<PromptSection> prompt) {
        return Text.sha256(Json.write(prompt.stream().map(PromptSection::text).toList()));
    }
}
