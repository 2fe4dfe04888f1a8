package dev.watchpost.salesforce;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.tool.ToolContext;
import dev.watchpost.tool.ToolResult;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a model's question into SOQL, and the records into its answer. */
final class AccountLookup {
    private static final int MAX_ACCOUNTS = 20;
    private static final int MAX_VALUE_LENGTH = 255;
    private static final Pattern RECORD_ID = Pattern.compile("[A-Za-z0-9]{15}([A-Za-z0-9]{3})?");

    record Input(
            @JsonPropertyDescription("Our own id of the business, as tickets hold it.") @Nullable
            String businessId,

            @JsonPropertyDescription("Salesforce's id, of 15 or 18 characters.") @Nullable
            String accountId,

            @JsonPropertyDescription("The account's whole name, in any letter case.") @Nullable
            String name) {}

    private record Filter(String field, String value) {
        /** Models often send an empty string for what they mean to leave out. */
        static Stream<Filter> ifGiven(String field, @Nullable String value) {
            return value == null || value.isBlank() ? Stream.empty() : Stream.of(new Filter(field, value.strip()));
        }
    }

    private final Function<String, Optional<SalesforceCredentials>> credentials;
    private final RestClient client;
    private final Map<String, String> fields;
    private final String businessIdField;

    AccountLookup(
            Function<String, Optional<SalesforceCredentials>> credentials,
            RestClient client,
            Map<String, String> fields,
            String businessIdField) {
        this.credentials = credentials;
        this.client = client;
        this.fields = fields;
        this.businessIdField = businessIdField;
    }

    ToolResult find(Input input, ToolContext context) {
        List<Filter> filters = Stream.of(
                        Filter.ifGiven(businessIdField, input.businessId()),
                        Filter.ifGiven("Id", input.accountId()),
                        Filter.ifGiven("Name", input.name()))
                .flatMap(Function.identity())
                .toList();
        if (filters.size() != 1 || filters.get(0).value().length() > MAX_VALUE_LENGTH) {
            return ToolResult.error("Give exactly one of businessId, accountId and name, of at most " + MAX_VALUE_LENGTH
                    + " characters.");
        }
        Filter filter = filters.get(0);
        if (filter.field().equals("Id") && !RECORD_ID.matcher(filter.value()).matches()) {
            return ToolResult.error("A Salesforce id has 15 or 18 letters and digits.");
        }
        Optional<SalesforceCredentials> org = credentials.apply(context.tenant());
        if (org.isEmpty()) {
            return ToolResult.error("Salesforce is not connected. Go on without it.");
        }
        try {
            return ToolResult.of(answer(client.query(context.tenant(), org.get(), soql(filter), MAX_ACCOUNTS + 1)));
        } catch (RestClient.Failure e) {
            return ToolResult.error(String.valueOf(e.getMessage()));
        }
    }

    private String soql(Filter filter) {
        Set<String> selected =
                new TreeSet<>(String.CASE_INSENSITIVE_ORDER); // SOQL refuses a field that is named twice.
        selected.addAll(List.of("Id", "Name"));
        selected.addAll(fields.values());
        return "SELECT " + String.join(", ", selected) + " FROM Account WHERE " + filter.field() + " = "
                + literal(filter.value()) + " ORDER BY Name, Id LIMIT " + (MAX_ACCOUNTS + 1);
    }

    private static String literal(String value) {
        StringBuilder literal = new StringBuilder("'");
        value.codePoints().forEach(point -> {
            switch (point) {
                case '\\', '\'', '"' -> literal.append('\\').appendCodePoint(point);
                case '\n' -> literal.append("\\n");
                case '\r' -> literal.append("\\r");
                case '\t' -> literal.append("\\t");
                default -> literal.appendCodePoint(Character.isISOControl(point) ? ' ' : point);
            }
        });
        return literal.append('\'').toString();
    }

    private JsonNode answer(RestClient.Records found) {
        ObjectNode answer = Json.object();
        ArrayNode accounts = answer.putArray("accounts");
        for (JsonNode record : found.records().stream().limit(MAX_ACCOUNTS).toList()) {
            String id = record.path("Id").asText();
            ObjectNode account = accounts.addObject()
                    .put("id", id)
                    .put("name", record.path("Name").asText())
                    .put(
                            "url",
                            found.instance()
                                    .newBuilder()
                                    .encodedPath("/")
                                    .addPathSegment(id)
                                    .toString());
            fields.forEach((label, field) -> account.set(label, value(record, field)));
        }
        return answer.put("truncated", found.records().size() > MAX_ACCOUNTS);
    }

    /** Salesforce reads a field's name in any letter case, and answers in its own. An unset relation is null. */
    private static JsonNode value(JsonNode record, String field) {
        JsonNode node = record;
        for (String step : field.split("\\.", -1)) {
            node = node.propertyStream()
                    .filter(property -> property.getKey().equalsIgnoreCase(step))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .orElse(NullNode.getInstance());
        }
        return node;
    }
}
