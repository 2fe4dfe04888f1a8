package dev.watchpost.backtest.eval.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.internal.document.Document;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.internal.document.Value;
import dev.watchpost.ledger.Subjects;
import dev.watchpost.tool.ToolResult;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One line of a data set. Its field names are a file format.
 *
 * @param watch by flag key
 * @param messages how many digests are expected
 * @param ignored alerts that the real run asked for and was refused, which count neither way
 */
public record Case(
        JsonNode json,
        String id,
        String agent,
        Instant now,
        Optional<String> subject,
        JsonNode input,
        Map<String, String> memory,
        Map<String, Rows> watch,
        List<Call> calls,
        Set<Flag> expected,
        Set<Flag> ignored,
        int messages) {
    /** @param query the {@link #fingerprint} of the SQL that returned the rows, if the case says */
    record Rows(Optional<String> query, List<ObjectNode> rows) {}

    record Call(String name, JsonNode input, ToolResult result) {}

    /** A subject and a bare flag key. */
    record Flag(String subject, String key) {
        static Flag of(String subject, String tag) {
            return new Flag(subject, bare(tag));
        }

        @Override
        public String toString() {
            return key + " on " + subject;
        }
    }

    /** @throws InvalidInputException with every problem and its path */
    public static Case read(JsonNode json) {
        return Document.json(json).read(root -> {
            Fields fields = root.fields();
            fields.get("note").text();
            // A trial reads these two.
            fields.get("feedback");
            fields.get("queries");
            Fields expect = fields.get("expect").required().fields();
            Map<String, String> memory = new LinkedHashMap<>();
            fields.get("memory")
                    .entries()
                    .forEach((path, content) -> memory.put(path, content.json().asText()));
            Value input = fields.get("input");
            return new Case(
                    json,
                    fields.get("id").required().text().orElse(""),
                    fields.get("agent").required().text().orElse(""),
                    fields.get("now").required().parsed(Case::instant).orElse(Instant.EPOCH),
                    fields.get("subject").parsed(Subjects::of),
                    input.isPresent() ? object(input) : Json.object(),
                    memory,
                    watch(fields.get("watch")),
                    fields.get("tools").list().stream().map(Case::call).toList(),
                    flags(expect.get("alerts")),
                    flags(expect.get("ignore")),
                    expect.get("messages").integer().orElse(0));
        });
    }

    /** The same for queries that differ only in their layout. */
    public static String fingerprint(WatchQuery query) {
        String search = query.similar()
                .map(similar -> " " + similar.among() + " " + similar.top() + " " + similar.min())
                .orElse("");
        return Text.sha256(squeeze(query.sql()
                        + search
                        + query.data().map(name -> " " + name).orElse("")))
                .substring(0, 16);
    }

    static String squeeze(String text) {
        return text.strip().replaceAll("\\s+", " ");
    }

    private static Map<String, Rows> watch(Value queries) {
        Map<String, Rows> watch = new LinkedHashMap<>();
        queries.entries().forEach((tag, value) -> {
            Fields fields = value.fields();
            List<ObjectNode> rows =
                    fields.get("rows").list().stream().map(Case::object).toList();
            watch.put(bare(tag), new Rows(fields.get("query").text(), rows));
        });
        return watch;
    }

    private static Call call(Value value) {
        Fields fields = value.fields();
        JsonNode output = fields.get("output").json();
        return new Call(
                fields.get("name").required().text().orElse(""),
                object(fields.get("input")),
                ToolResult.of(output.isTextual() ? output.asText() : output.toString())
                        .withError(fields.get("error").bool().orElse(false)));
    }

    private static Set<Flag> flags(Value list) {
        return list.list().stream()
                .map(Value::fields)
                .map(alert -> Flag.of(
                        alert.get("subject").required().parsed(Subjects::of).orElse(""),
                        alert.get("tag").required().text().orElse("")))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private static ObjectNode object(Value value) {
        if (value.json() instanceof ObjectNode object) {
            return object;
        }
        value.problem("must be an object");
        return Json.object();
    }

    private static String bare(String tag) {
        return tag.substring(tag.indexOf('/') + 1).toLowerCase(Locale.ROOT);
    }

    private static Instant instant(String text) {
        try {
            return OffsetDateTime.parse(text).toInstant();
        } catch (DateTimeParseException e) {
            throw new InvalidInputException("", "must be a time with an offset, such as 2026-03-02T14:00:00Z");
        }
    }
}
