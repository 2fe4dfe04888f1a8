package dev.watchpost.web.console.internal.agents;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.agent.AgentVersion;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Text;
import dev.watchpost.tool.Tool;
import dev.watchpost.web.WebResponse;
import dev.watchpost.web.console.internal.http.ApiCall;
import dev.watchpost.web.console.internal.http.Endpoint;
import dev.watchpost.web.console.internal.http.JsonView;
import java.util.List;

/** Agents and their versions. */
public final class AgentApi {
    private static final String AGENT = "/api/agents/{slug}";

    private AgentApi() {}

    public static List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(
                        "/api/agents",
                        call -> call.page(call.scope().agents().list()).map(agent -> view(call, agent))),
                Endpoint.change("POST", "/api/agents", call -> create(call, AgentDefinition.fromJson(call.json()))),
                Endpoint.get(AGENT, call -> view(call, agent(call))),
                Endpoint.change("PUT", AGENT, AgentApi::edit),
                Endpoint.command(
                        "DELETE", AGENT, call -> call.scope().agents().delete(call.path("slug"), call.author())),
                Endpoint.get(
                        AGENT + "/versions",
                        call -> call.page(call.scope().agents().history(call.path("slug")))
                                .map(AgentApi::view)),
                Endpoint.get(
                        AGENT + "/activity",
                        call -> call.page(new ActivityFeed(call.scope(), slug(call)).newestFirst())),
                Endpoint.change("POST", AGENT + "/clone", AgentApi::copy),
                Endpoint.command(
                        "POST", AGENT + "/pause", call -> call.scope().agents().pause(call.path("slug"))),
                Endpoint.command(
                        "POST", AGENT + "/resume", call -> call.scope().agents().resume(call.path("slug"))));
    }

    /** The agent that the path names. */
    static AgentVersion agent(ApiCall call) {
        return call.scope().agents().get(call.path("slug"));
    }

    /** The slug in the path, once it is known to be one of the tenant's agents. */
    public static String slug(ApiCall call) {
        return agent(call).definition().slug();
    }

    private static WebResponse create(ApiCall call, AgentDefinition definition) {
        return JsonView.response(201, view(call, call.scope().agents().save(definition, 0, call.author())));
    }

    private static JsonView edit(ApiCall call) {
        String slug = slug(call);
        int edited = ApiCall.wholeNumber("version", call.requiredParameter("version"));
        AgentDefinition definition = AgentDefinition.fromJson(call.json());
        if (!definition.slug().equals(slug)) {
            throw new InvalidInputException(
                    "id", "cannot change, since tags and memory are filed under it; clone the agent instead");
        }
        return view(call, call.scope().agents().save(definition, edited, call.author()));
    }

    /** The copy has no tags, so it would alert on everything again: it starts paused. One that is to stay in shadow keeps that status, under an operator's pause. */
    private static WebResponse copy(ApiCall call) {
        AgentDefinition original = agent(call).definition();
        if (!isClonable(call, original.slug())) {
            throw new InvalidInputException(
                    original.slug(), "cannot be cloned, since the host's code does or steers its work");
        }
        boolean shadow = original.status() == AgentStatus.SHADOW;
        ObjectNode copy = call.body(fields -> original.toJson()
                .put("id", fields.get("id").required().text().orElse(""))
                .put("name", fields.get("name").text().orElse("Copy of " + original.name()))
                .put("status", Text.name(shadow ? AgentStatus.SHADOW : AgentStatus.PAUSED)));
        AgentVersion saved = call.scope().agents().save(AgentDefinition.fromJson(copy), 0, call.author());
        if (shadow) {
            call.scope().agents().pause(saved.definition().slug());
        }
        return JsonView.response(201, view(call, saved));
    }

    /** Java code and conversations are bound by slug, so a copy would be a plain model-driven agent with their tools. */
    private static boolean isClonable(ApiCall call, String slug) {
        return !call.scope().agents().isWrittenInJava(slug)
                && !call.scope().behaviours().agents().contains(slug);
    }

    private static JsonView view(ApiCall call, AgentVersion agent) {
        AgentDefinition definition = agent.definition();
        List<Tool> tools = call.scope().operations().tools().stream()
                .filter(tool -> definition.tools().contains(tool.name())
                        || definition.tools().contains(tool.group()))
                .toList();
        return view(agent)
                .with("pausedByOperator", call.scope().agents().isPausedByOperator(definition.slug()))
                .with("conversational", call.scope().behaviours().agents().contains(definition.slug()))
                .with("clonable", isClonable(call, definition.slug()))
                .with("bio", AgentCard.bio(definition))
                .with("capabilities", AgentCard.capabilities(definition, tools));
    }

    private static JsonView view(AgentVersion agent) {
        return JsonView.of("slug", agent.definition().slug())
                .with("version", agent.version())
                .with("author", agent.author())
                .with("createdAt", agent.createdAt())
                .with("definition", agent.definition().toJson());
    }
}
