package dev.watchpost.testkit;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.document.TextFiles;
import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.ModelException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Plays a recording back; see {@link ModelRecordings#replay}. */
final class ModelReplay implements ChatModel {
    private final Path file;
    private final boolean matchRequests;
    private final List<RecordedCall> unused = new ArrayList<>();
    private final RecordedCall first;

    ModelReplay(Path file, boolean matchRequests) {
        this.file = file;
        this.matchRequests = matchRequests;
        List<String> lines = TextFiles.read(file, Long.MAX_VALUE).lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            if (!lines.get(i).isBlank()) {
                try {
                    unused.add(RecordedCall.fromJson(Json.MAPPER.readTree(lines.get(i))));
                } catch (JsonProcessingException | IllegalArgumentException e) {
                    throw new InvalidInputException(
                            file + ":" + (i + 1), "not a recorded model call: " + e.getMessage());
                }
            }
        }
        if (unused.isEmpty()) {
            throw new InvalidInputException(file.toString(), "holds no recorded call");
        }
        first = unused.get(0);
    }

    @Override
    public synchronized ChatReply chat(ChatRequest request) {
        JsonNode asked = RecordedCall.describe(request);
        for (int i = 0; i < unused.size(); i++) {
            if (!matchRequests || unused.get(i).request().equals(asked)) {
                return unused.remove(i).outcome();
            }
        }
        String why = unused.isEmpty()
                ? "every recorded call has been played"
                : "the next recorded request differs at "
                        + difference(unused.get(0).request(), asked);
        throw new ModelException(
                ModelException.Kind.PERMANENT, file.getFileName() + " has no reply to this request: " + why);
    }

    /** A JSON pointer to the first place where two unequal trees differ. */
    private static String difference(JsonNode recorded, JsonNode asked) {
        for (Map.Entry<String, JsonNode> field : asked.properties()) {
            if (!field.getValue().equals(recorded.path(field.getKey()))) {
                return "/" + field.getKey() + difference(recorded.path(field.getKey()), field.getValue());
            }
        }
        for (int i = 0; asked.isArray() && i < asked.size(); i++) {
            if (!asked.path(i).equals(recorded.path(i))) {
                return "/" + i + difference(recorded.path(i), asked.path(i));
            }
        }
        return "";
    }

    @Override
    public String name() {
        return first.model();
    }

    @Override
    public String provider() {
        return first.provider();
    }
}
