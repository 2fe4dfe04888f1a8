package dev.watchpost.backtest.eval;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.backtest.eval.internal.Case;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.document.TextFiles;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Frozen cases: what a run was given, what its tools answered, and the alerts or the silence expected. Immutable. */
public final class EvalSet {
    private static final long MAX_BYTES = 100_000_000;

    private final List<JsonNode> cases;

    private EvalSet(List<JsonNode> cases) {
        this.cases = List.copyOf(cases);
    }

    /**
     * A set of these cases, each in the form of a line of the file.
     *
     * @throws InvalidInputException if there is none, or one is malformed
     */
    public static EvalSet of(List<? extends JsonNode> cases) {
        Map<String, Supplier<JsonNode>> byPlace = new LinkedHashMap<>();
        cases.forEach(json -> byPlace.put("case " + (byPlace.size() + 1), json::deepCopy));
        return checked("the data set", byPlace);
    }

    /**
     * Reads a UTF-8 file of at most 100 MB, with a JSON object on each line that is not blank.
     *
     * @throws InvalidInputException naming the file, the line and the cause
     */
    public static EvalSet load(Path file) {
        String name = String.valueOf(file.getFileName());
        List<String> lines = TextFiles.read(file, MAX_BYTES).lines().toList();
        Map<String, Supplier<JsonNode>> byPlace = new LinkedHashMap<>();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            if (!line.isBlank()) {
                byPlace.put(name + ":" + (i + 1), () -> Json.parse(line));
            }
        }
        return checked(name, byPlace);
    }

    /** Writes the file that {@link #load} reads, or throws {@link InvalidInputException} with the cause. */
    public void write(Path file) {
        TextFiles.write(
                file, cases.stream().map(json -> Json.write(json) + "\n").collect(Collectors.joining()));
    }

    /** Copies of the cases, in order. */
    public List<JsonNode> cases() {
        return cases.stream().<JsonNode>map(JsonNode::deepCopy).toList();
    }

    private static EvalSet checked(String name, Map<String, Supplier<JsonNode>> byPlace) {
        if (byPlace.isEmpty()) {
            throw new InvalidInputException(name, "has no cases");
        }
        Map<String, JsonNode> byId = new LinkedHashMap<>();
        byPlace.forEach((place, source) -> {
            try {
                JsonNode json = source.get();
                if (byId.putIfAbsent(Case.read(json).id(), json) != null) {
                    throw new InvalidInputException("id", "is that of an earlier case");
                }
            } catch (InvalidInputException e) {
                // The parser saw one line, and calls it the first.
                throw new InvalidInputException(
                        place, String.valueOf(e.getMessage()).replaceFirst("^line 1: ", ""));
            }
        });
        return new EvalSet(List.copyOf(byId.values()));
    }
}
