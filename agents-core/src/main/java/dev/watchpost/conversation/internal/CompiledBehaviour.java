package dev.watchpost.conversation.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.conversation.Behaviour;
import dev.watchpost.conversation.SectionInfo;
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

/** A behaviour document with its router compiled and its prompts ready to render. */
final class CompiledBehaviour implements Behaviour {
    private static final int VERSION_LENGTH = 16;

    private final Declaration host;
    private final RoutingConfig routing;
    private final Content company;
    private final Map<String, CaseContent> cases = new LinkedHashMap<>();
    private final @Nullable CommentLane comments;
    private final Router router;
    private final Prompts prompts;
    private final String promptVersion;

    CompiledBehaviour(
            Declaration host,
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
    static Behaviour defaults(Declaration host) {
        return fromJson(Json.object(), host);
    }

    /**
     * Reads a document that is about to be saved. Without a {@code routing} block, it has the host's built-in cases.
     *
     * @throws InvalidInputException with every problem, each at its JSON path
     */
    static Behaviour fromJson(JsonNode json, Declaration host) {
        return new BehaviourReader(host, false).read(json);
    }

    /** Reads a document that was saved earlier, as {@link RoutingConfig#fromStoredJson} does. A stripped case takes its content along. */
    static Behaviour fromStoredJson(JsonNode json, Declaration host) {
        return new BehaviourReader(host, true).read(json);
    }

    @Override
    public RoutingConfig routing() {
        return routing;
    }

    @Override
    public Router router() {
        return router;
    }

    @Override
    public List<Problem> warnings() {
        return BehaviourReader.underRouting(routing.warnings());
    }

    @Override
    public String promptVersion() {
        return promptVersion;
    }

    @Override
    public Optional<String> agentOf(String caseKey) {
        return Optional.ofNullable(caseContent(caseKey).agent()).or(() -> host.agentOf(caseKey));
    }

    @Override
    public ObjectNode content(String caseKey, @Nullable String branchKey) {
        return inForce(caseKey, branchKey).toJson();
    }

    @Override
    public List<PromptSection> prompt(String caseKey, @Nullable String branchKey) {
        Content content = inForce(caseKey, branchKey);
        return agentOf(caseKey).isPresent() ? prompts.forAnotherAgent(content) : prompts.forCustomers(content);
    }

    @Override
    public boolean moderatesCommentsOn(String channel) {
        return comments != null && comments.switches().getOrDefault(channel, false);
    }

    @Override
    public List<PromptSection> commentPrompt() {
        return comments == null ? List.of() : prompts.forComments(comments.content());
    }

    @Override
    public List<SectionInfo> inventory() {
        return Section.inventory(host.routing());
    }

    @Override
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

    /** The company's content is for customers, so another agent does not inherit it. */
    private Content inForce(String caseKey, @Nullable String branchKey) {
        return caseContent(caseKey).inheriting(agentOf(caseKey).isPresent() ? Content.NONE : company, branchKey);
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
