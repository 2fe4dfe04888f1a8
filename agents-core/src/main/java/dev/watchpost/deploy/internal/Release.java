package dev.watchpost.deploy.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import java.util.List;
import java.util.Optional;

/**
 * One version of a host's files, with its rules for deploying them. The store keeps the current one whole, so that a
 * node of any version gives a tenant the same agents.
 *
 * @param number 0 if the host gave none
 * @param mergesEdits whether an operator's edit outlasts a change to other fields of the file
 * @param pausesGone whether what has lost its file is paused
 * @param rolledBackBy who put it over a newer one; empty if nobody did
 */
public record Release(long number, List<File> files, boolean mergesEdits, boolean pausesGone, String rolledBackBy) {
    /**
     * An agent or workflow as the host gave it.
     *
     * @param code see {@link dev.watchpost.agent.internal.StoredDefinition#code}
     * @param renamedFrom its earlier slugs
     */
    public record File(String kind, String slug, JsonNode body, String code, List<String> renamedFrom) {
        String hash() {
            return Text.sha256(Json.writeSorted(body));
        }
    }

    /** A node with no files and no number only publishes or reads, and does not mean that every file is gone. */
    boolean isEmpty() {
        return files.isEmpty() && number == 0;
    }

    Optional<File> file(String slug) {
        return files.stream().filter(file -> file.slug().equals(slug)).findFirst();
    }

    boolean has(String slug) {
        return file(slug).isPresent();
    }

    /** Just the files for which the other has none. */
    Release without(Release other) {
        return new Release(
                number,
                files.stream().filter(file -> !other.has(file.slug())).toList(),
                mergesEdits,
                pausesGone,
                rolledBackBy);
    }

    boolean isSameAs(Release other) {
        return Json.writeSorted(asRollBackBy("").toJson())
                .equals(Json.writeSorted(other.asRollBackBy("").toJson()));
    }

    Release asRollBackBy(String author) {
        return new Release(number, files, mergesEdits, pausesGone, author);
    }

    /** As in "release 12". */
    String name() {
        return number == 0 ? "a release with no number" : "release " + number;
    }

    public JsonNode toJson() {
        ObjectNode json = Json.object()
                .put("number", number)
                .put("merges_edits", mergesEdits)
                .put("pauses_gone", pausesGone)
                .put("rolled_back_by", rolledBackBy);
        ArrayNode list = json.putArray("files");
        files.forEach(file -> list.addObject()
                .put("kind", file.kind())
                .put("slug", file.slug())
                .put("code", file.code())
                .<ObjectNode>set("renamed_from", Json.tree(file.renamedFrom()))
                .set("body", file.body()));
        return Json.clean(json);
    }

    public static Release fromJson(JsonNode json) {
        return new Release(
                json.path("number").asLong(),
                json.path("files")
                        .valueStream()
                        .map(file -> new File(
                                file.path("kind").asText(),
                                file.path("slug").asText(),
                                file.path("body"),
                                file.path("code").asText(),
                                Json.strings(file.path("renamed_from"))))
                        .toList(),
                json.path("merges_edits").asBoolean(),
                json.path("pauses_gone").asBoolean(),
                json.path("rolled_back_by").asText());
    }
}
