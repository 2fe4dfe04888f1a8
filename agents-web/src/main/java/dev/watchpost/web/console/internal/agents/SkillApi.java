package dev.watchpost.web.console.internal.agents;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.internal.document.Value;
import dev.watchpost.skill.Skill;
import dev.watchpost.skill.SkillVersion;
import dev.watchpost.skill.Skills;
import dev.watchpost.store.Page;
import dev.watchpost.web.console.internal.http.ApiCall;
import dev.watchpost.web.console.internal.http.Endpoint;
import dev.watchpost.web.console.internal.http.JsonView;
import java.util.List;
import java.util.Map;

/** The system's skills, to read, and the tenant's own, to write. */
public final class SkillApi {
    private static final String ANY = "/api/skills/{owner}/{skill}";
    private static final String OWN = "/api/skills/org/{skill}";

    private SkillApi() {}

    public static List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get(
                        "/api/skills",
                        call -> call.page(
                                        call.parameter("retired", Value::bool).orElse(false)
                                                ? call.scope().skills().retired()
                                                : call.scope().skills().list())
                                .map(SkillApi::summary)),
                Endpoint.get(
                        ANY,
                        call -> view(call.scope()
                                .skills()
                                .find(path(call))
                                .orElseThrow(() -> new NotFoundException("skill", path(call))))),
                Endpoint.get(ANY + "/versions", SkillApi::versions),
                Endpoint.change("PUT", OWN, SkillApi::save),
                Endpoint.command(
                        "DELETE", OWN, call -> call.scope().skills().retire(call.path("skill"), call.author())));
    }

    private static String path(ApiCall call) {
        return call.path("owner") + "/" + call.path("skill");
    }

    private static Page<JsonView> versions(ApiCall call) {
        List<SkillVersion> history = call.scope().skills().history(path(call));
        if (history.isEmpty()) {
            throw new NotFoundException("skill", path(call));
        }
        return call.page(history).map(SkillApi::view);
    }

    private record Content(String description, String body, Map<String, Value> files) {}

    private static JsonView save(ApiCall call) {
        int edited = ApiCall.wholeNumber("version", call.requiredParameter("version"));
        Content content = call.body(fields -> new Content(
                fields.get("description").required().text().orElse(""),
                ApiCall.verbatim(fields.get("body")).orElse(""),
                fields.get("files").entries()));
        Skill skill = Skill.of(call.path("skill"), content.description, content.body);
        for (Map.Entry<String, Value> file : content.files.entrySet()) {
            if (!file.getValue().json().isTextual()) {
                throw new InvalidInputException("files." + file.getKey(), "must be text");
            }
            skill = skill.withFile(file.getKey(), file.getValue().json().asText());
        }
        Skills.Saved saved = call.scope().skills().save(skill, edited, call.author());
        return JsonView.of("skill", view(saved.version())).with("warnings", saved.warnings());
    }

    private static JsonView summary(SkillVersion version) {
        return JsonView.of("owner", version.owner().equals(SkillVersion.SYSTEM) ? "system" : "org")
                .with("name", version.skill().name())
                .with("description", version.skill().description())
                .with("version", version.version())
                .with("retired", version.retired())
                .with("author", version.author())
                .with("sourceCommit", version.sourceCommit())
                .with("createdAt", version.createdAt());
    }

    private static JsonView view(SkillVersion version) {
        return summary(version)
                .with("body", version.skill().body())
                .with("files", version.skill().files());
    }
}
