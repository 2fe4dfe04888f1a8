package dev.watchpost.internal.document;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.Problem;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A YAML or JSON document that a person wrote, read so that every mistake in it is reported at once, each with its
 * place: {@code file:line} in YAML, a path such as {@code triggers[0].zone} in JSON.
 *
 * <pre>{@code
 * Duration wait = Document.yaml("job.yaml", text).read(root -> {
 *     Fields job = root.fields();
 *     return job.get("wait").duration().orElse(Duration.ZERO);
 * });
 * }</pre>
 *
 * A reader never stops at a mistake: a {@link Value} notes the problem and answers empty. A key that the reader never
 * asked for is a problem too. One instance serves one reading on one thread.
 */
public final class Document {
    /** The longest text, in chars. */
    public static final int MAX_LENGTH = 1_000_000;

    /** How deeply lists and objects may nest. */
    public static final int MAX_DEPTH = 32;

    /** The most values in a document, counting what an alias stands for each time it is used. */
    public static final int MAX_VALUES = 100_000;

    /** The most YAML aliases of lists and objects. */
    public static final int MAX_ALIASES = 50;

    /** The most problems that are reported. Each can cost a search for the nearest valid word. */
    private static final int MAX_PROBLEMS = 100;

    private record Finding(int line, Problem problem) {}

    /** Ends a reading from any depth. {@link Value#attempt} would catch an {@link InvalidInputException}. */
    private static final class TooManyProblems extends RuntimeException {}

    private final String fileName;
    private final Function<Document, Value> parser;
    private final List<Finding> findings = new ArrayList<>();
    private final List<Fields> opened = new ArrayList<>();
    private int values;
    private boolean lenient;

    private Document(String fileName, Function<Document, Value> parser) {
        this.fileName = fileName;
        this.parser = parser;
    }

    /** The whole text of a YAML file. JSON text is YAML too. */
    public static Document yaml(String fileName, String text) {
        return new Document(
                fileName, document -> new YamlParser(document, TextFiles.normalize(fileName, text)).parse());
    }

    /** A tree that is parsed already. */
    public static Document json(JsonNode tree) {
        return new Document("", document -> document.wrap(tree, "", 0));
    }

    /** Lets pass what {@link YamlTraps} would refuse, for a file that is written for other programs too. */
    public Document lenient() {
        lenient = true;
        return this;
    }

    boolean isLenient() {
        return lenient;
    }

    /**
     * What the reader makes of the document.
     *
     * @param reader may answer null only after a problem was noted
     * @throws InvalidInputException with every problem, in the order of the lines
     */
    public <T> T read(Function<Value, @Nullable T> reader) {
        T result = null;
        try {
            result = reader.apply(parser.apply(this));
            opened.forEach(Fields::refuseUnknownKeys);
        } catch (TooManyProblems e) {
            findings.add(new Finding(
                    Integer.MAX_VALUE, new Problem(fileName, "reading stopped after " + MAX_PROBLEMS + " problems")));
        }
        if (!findings.isEmpty()) {
            throw new InvalidInputException(findings.stream()
                    .sorted(Comparator.comparingInt(Finding::line))
                    .map(Finding::problem)
                    .distinct()
                    .toList());
        }
        return requireNonNull(result, "the reader gave neither a result nor a problem");
    }

    private Value wrap(JsonNode node, String path, int depth) {
        admit(0, depth);
        if (node.isArray()) {
            List<Value> items = new ArrayList<>();
            node.forEach(item -> items.add(wrap(item, path + "[" + items.size() + "]", depth + 1)));
            return Value.ofList(new Place(this, path, 0), items);
        }
        if (node.isObject()) {
            Map<String, Value> entries = new LinkedHashMap<>();
            for (Map.Entry<String, JsonNode> field : node.properties()) {
                String key = Text.clean(field.getKey());
                entries.put(key, wrap(field.getValue(), Place.join(path, key), depth + 1));
            }
            return Value.ofObject(new Place(this, path, 0), entries);
        }
        return Value.ofScalar(new Place(this, path, 0), Json.clean(node), Text.clean(node.asText()));
    }

    /** Counts one more value against the limits. */
    void admit(int line, int depth) {
        if (depth > MAX_DEPTH) {
            throw unreadable(line, "nests more than " + MAX_DEPTH + " levels deep");
        }
        if (++values > MAX_VALUES) {
            throw tooManyValues(line);
        }
    }

    InvalidInputException tooManyValues(int line) {
        return unreadable(line, "has more than " + MAX_VALUES + " values");
    }

    InvalidInputException unreadable(int line, String message) {
        return new InvalidInputException(line == 0 ? fileName : fileName + ":" + line, message);
    }

    void note(String path, int line, String message) {
        if (findings.size() == MAX_PROBLEMS) {
            throw new TooManyProblems();
        }
        Problem problem = line == 0
                ? new Problem(path, message)
                : new Problem(fileName + ":" + line, new Problem(path, message).toString());
        findings.add(new Finding(line, problem));
    }

    void opened(Fields fields) {
        opened.add(fields);
    }

    int problemCount() {
        return findings.size();
    }
}
