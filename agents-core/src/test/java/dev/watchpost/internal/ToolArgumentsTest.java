package dev.watchpost.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ToolArgumentsTest {
    private static final Schema SCHEMA = Schemas.registry().getSchema(Json.parse("""
            {"type": "object", "additionalProperties": false,
             "properties": {
               "text": {"type": "string"}, "n": {"type": "integer"}, "on": {"type": "boolean"},
               "id": {"type": ["string", "number"]}, "clear": {"type": ["string", "null"]},
               "level": {"type": "string", "enum": ["low", "high", "mm", "Mm"]},
               "tags": {"type": "array", "items": {"type": "string"}},
               "skip": {"$ref": "#/$defs/skip"}, "a/b": {"type": "array", "items": {"$ref": "#/$defs/skip"}},
               "maybe": {"anyOf": [{"type": "integer"}, {"type": "null"}]},
               "either": {"type": ["integer", "array"]}},
             "$defs": {"skip": {"type": "object", "required": ["tag"],
                                "properties": {"tag": {"type": "string"}, "max": {"type": "number"}}}}}"""));

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
            {"text": null, "n": 1}                      => {"n": 1}
            {"skip": null, "level": null, "tags": null} => {}
            {"unknown": null}                           => {}
            {"clear": null, "maybe": null, "n": null}   => {"clear": null, "maybe": null}
            {"a/b": [{"tag": "t", "max": null}]}        => {"a/b": [{"tag": "t"}]}
            {"n": "5", "on": "False", "maybe": "-2"}    => {"n": 5, "on": false, "maybe": -2}
            {"text": 42, "id": "42", "n": " 7 "}        => {"text": "42", "id": "42", "n": 7}
            {"level": "HIGH"}                           => {"level": "high"}
            {"tags": "late"}                            => {"tags": ["late"]}
            {"tags": "[\\"a\\", 7]"}                    => {"tags": ["a", "7"]}
            {"a/b": {"tag": "t", "max": "1.5"}}         => {"a/b": [{"tag": "t", "max": 1.5}]}
            {"skip": "{\\"tag\\": \\"t\\", \\"max\\": null}"} => {"skip": {"tag": "t"}}
            "{\\"n\\": 1}"                              => {"n": 1}
            {"n": "", "skip": " ", "on": "null", "text": ""} => {"text": ""}
            null                                        => {}
            """)
    void readsWhatHasOneReading(String sent, String meant) {
        JsonNode arguments = Json.parse(sent);

        assertThat(ToolArguments.read(SCHEMA, arguments)).contains(Json.parse(meant));
        assertThat(arguments).isEqualTo(Json.parse(sent));
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"level\": 1e999999999}", "{\"skip\": {\"tag\": \"a\", \"max\": -1e999}}"})
    void aNumberBeyondADoubleIsAProblemAndNoCrash(String sent) {
        JsonNode arguments = Json.parse(sent);

        assertThat(ToolArguments.read(SCHEMA, arguments)).isEmpty();
        assertThat(Schemas.problems(SCHEMA, arguments)).isEqualTo("a number is too large");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"skip\": {\"tag\": null}}",
                "{\"tags\": [\"a\", null]}",
                "{\"tags\": \"a, b\"}",
                "{\"tags\": \"['a']\"}",
                "{\"n\": \"1,000\"}",
                "{\"n\": \"1.5\"}",
                "{\"n\": \"007\"}",
                "{\"on\": \"yes\"}",
                "{\"on\": 1}",
                "{\"text\": 1.10}",
                "{\"level\": \"MM\"}",
                "{\"either\": \"5\"}",
                "{\"unknown\": 1, \"text\": null}",
                "{\"skip\": {\"tag\": \"a\", \"max\": \"1.51e999999999\"}}",
                "\"{cut\""
            })
    void leavesWhatWouldBeAGuess(String sent) {
        JsonNode arguments = Json.parse(sent);

        assertThat(ToolArguments.read(SCHEMA, arguments)).isEmpty();
        assertThat(SCHEMA.validate(arguments)).isNotEmpty();
    }
}
