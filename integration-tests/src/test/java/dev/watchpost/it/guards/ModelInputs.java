package dev.watchpost.it.guards;

import static dev.watchpost.it.guards.Refusals.unlessRefused;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Schemas;
import dev.watchpost.internal.ToolArguments;
import dev.watchpost.memory.AgentMemory;
import dev.watchpost.memory.MemoryStore;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.Message;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.StopReason;
import dev.watchpost.model.Usage;
import dev.watchpost.model.internal.ModelJson;
import dev.watchpost.model.internal.Reasoning;
import dev.watchpost.run.internal.agent.WrittenCalls;
import dev.watchpost.tool.Tool;
import dev.watchpost.tools.AlertTools;
import dev.watchpost.tools.GuardedSql;
import dev.watchpost.tools.internal.sql.Dialect;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What must hold of anything that a model writes. */
final class ModelInputs {
    private static final List<Tool> OFFERED = AlertTools.create().tools();
    private static final Schema ARGUMENTS = Schemas.registry().getSchema(Json.parse("""
            {"type": "object", "additionalProperties": false,
             "properties": {
               "text": {"type": "string"}, "n": {"type": "integer", "minimum": 0}, "on": {"type": "boolean"},
               "id": {"type": ["string", "number"]}, "level": {"enum": ["low", "high", 3]},
               "tags": {"type": "array", "items": {"type": "string"}, "uniqueItems": true},
               "skips": {"type": "array", "items": {"$ref": "#/$defs/skip"}},
               "counts": {"type": "object", "additionalProperties": {"type": "integer"}},
               "maybe": {"anyOf": [{"$ref": "#/$defs/skip"}, {"type": "null"}]}},
             "$defs": {"skip": {"type": "object", "required": ["tag"],
                                "properties": {"tag": {"type": "string"}, "max": {"type": "number", "multipleOf": 0.5}}}}}"""));

    /** Strings and quoted names as MySQL reads them by default, and under NO_BACKSLASH_ESCAPES. */
    private static final Pattern MYSQL_QUOTED = Pattern.compile("(?s)'(?:[^'\\\\]++|\\\\.)*+'|`[^`]*+`");

    private static final Pattern MYSQL_QUOTED_PLAINLY = Pattern.compile("'[^']*+'|`[^`]*+`");
    private static final Pattern MYSQL_UNCHECKED = Pattern.compile("/\\*|--\\s|[#;@'\"`\\\\]");

    private ModelInputs() {}

    /** Reasoning is only ever taken away, and no text before a written call hides that call. */
    static boolean answer(String input) {
        assertThat(WrittenCalls.isIn(input + "\nalert_conversation({\"tag\": \"urgent\"})", OFFERED))
                .isTrue();
        assertThat(WrittenCalls.isIn(input, List.of())).isFalse();
        Optional<String> answer = withoutReasoning(input);
        answer.ifPresent(text -> assertThat(input).contains(text));
        if (input.chars().noneMatch(c -> "<[◁".indexOf(c) >= 0)) {
            assertThat(answer).hasValue(input);
            assertThat(withoutReasoning("<think>" + input + "</think>\nNo alert."))
                    .hasValue("No alert.");
        }
        return answer.isPresent();
    }

    private static Optional<String> withoutReasoning(String text) {
        ChatReply reply = ChatReply.of(new Message.Assistant(text, List.of(), null), StopReason.END, Usage.NONE);
        try {
            return Optional.of(Reasoning.removed(reply).message().text());
        } catch (ModelException e) {
            return Optional.empty();
        }
    }

    /** A reading fits the schema, and arguments that have none come with a problem to tell the model. */
    static boolean toolArguments(String input) {
        JsonNode written = ModelJson.parse(input);
        Optional<JsonNode> read = ToolArguments.read(ARGUMENTS, written);
        assertThat(written).isEqualTo(ModelJson.parse(input));
        assertThat(Schemas.problems(ARGUMENTS, read.orElse(written)).isEmpty()).isEqualTo(read.isPresent());
        read.ifPresent(meant -> assertThat(ToolArguments.read(ARGUMENTS, meant)).containsSame(meant));
        return read.isPresent();
    }

    /** SQLite itself says what a query would touch. MySQL must be sent nothing that it could split another way. */
    static boolean sql(String input) {
        Optional<String> onSqlite = unlessRefused(() -> GuardedSql.of(input, Dialect.SQLITE));
        onSqlite.ifPresent(sql -> assertThat(QueryPlans.trespasses(sql)).isEmpty());
        Optional<String> onMySql = unlessRefused(() -> GuardedSql.of(input, Dialect.MYSQL));
        onMySql.ifPresent(sql -> assertThat(MYSQL_QUOTED.matcher(sql).replaceAll(" "))
                .isEqualTo(MYSQL_QUOTED_PLAINLY.matcher(sql).replaceAll(" "))
                .doesNotContainPattern(MYSQL_UNCHECKED));
        Optional<String> onPostgres = unlessRefused(() -> GuardedSql.of(input, Dialect.POSTGRESQL));
        return onSqlite.or(() -> onMySql).or(() -> onPostgres).isPresent();
    }

    static boolean memoryPath(String input) {
        AgentMemory memory = AgentMemory.of(MemoryStore.inMemory(), "acme", "agent", InstantSource.fixed(Senders.NOW));
        boolean created = memory.create("create", input, "text").applied();
        assertThat(unlessRefused(() -> memory.view(input).orElseThrow()).isPresent())
                .isEqualTo(created);
        if (created) {
            assertThat(Path.of(input).normalize().getParent())
                    .isIn(Path.of(AgentMemory.CORE), Path.of(AgentMemory.NOTES));
        }
        assertThat(memory.delete("delete", input).applied()).isEqualTo(created);
        assertThat(memory.entries()).isEmpty();
        return created;
    }
}
