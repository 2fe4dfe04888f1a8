package dev.watchpost.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import dev.watchpost.error.InvalidInputException;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** JSON Schema, with messages in English whatever the host's locale. */
public final class Schemas {
    private static final String DIALECT = "https://json-schema.org/draft/2020-12/schema";
    private static final int MAX_PROBLEMS = 5;

    private Schemas() {}

    public static SchemaRegistry registry() {
        return SchemaRegistry.withDefaultDialect(
                SpecificationVersion.DRAFT_2020_12,
                builder -> builder.schemaRegistryConfig(
                        SchemaRegistryConfig.builder().locale(Locale.ENGLISH).build()));
    }

    /** What is wrong with the value; empty if nothing is. */
    public static String problems(JsonNode schema, JsonNode value) {
        return problems(registry().getSchema(schema), value);
    }

    /** What is wrong with the value; empty if nothing is. */
    public static String problems(Schema schema, JsonNode value) {
        if (JsonLimits.hasOverflow(value)) {
            return "a number is too large"; // The validator would throw.
        }
        var errors = schema.validate(value);
        if (errors.isEmpty()) {
            return "";
        }
        return errors.stream()
                .limit(MAX_PROBLEMS)
                .map(error -> (error.getInstanceLocation() + " " + error.getMessage()).strip())
                .collect(Collectors.joining("; "));
    }

    /** A schema that a person wrote, unless it is invalid or leans on another document. */
    public static JsonNode checked(JsonNode schema) {
        if (!schema.isObject()) {
            throw new InvalidInputException("", "must be a JSON Schema, as in {type: object}");
        }
        if (pointsElsewhere(schema)) {
            throw new InvalidInputException("", "must be of draft 2020-12, and refer to nothing outside itself");
        }
        String problems = problems(registry().getSchema(SchemaLocation.of(DIALECT)), schema);
        if (!problems.isEmpty()) {
            throw new InvalidInputException("", "is not a valid JSON Schema: " + problems);
        }
        try {
            Schema compiled = registry().getSchema(schema);
            compiled.initializeValidators();
            compiled.validate(Json.object());
        } catch (StackOverflowError e) {
            throw new InvalidInputException("", "is not a valid JSON Schema: it refers to itself without end");
        } catch (SchemaException | IllegalArgumentException e) {
            throw new InvalidInputException("", "is not a valid JSON Schema: " + e.getMessage());
        }
        return schema;
    }

    private static boolean pointsElsewhere(JsonNode schema) {
        return Stream.of("$ref", "$dynamicRef", "$schema")
                .flatMap(keyword -> schema.findValues(keyword).stream())
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .anyMatch(target -> !target.startsWith("#") && !target.equals(DIALECT));
    }
}
