package dev.watchpost.tools;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.internal.Json;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolContext;
import dev.watchpost.tool.ToolResult;
import dev.watchpost.tools.internal.sql.AllowedView;
import dev.watchpost.tools.internal.sql.Dialect;
import dev.watchpost.tools.internal.sql.QueryRunner;
import dev.watchpost.tools.internal.sql.Sandbox;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The {@code get_schema} tool. It asks the database on each call, so it follows the host's migrations. */
final class SchemaTool {
    record Input(
            @JsonPropertyDescription("One view to describe. Leave it out for all.") @Nullable
            String view) {}

    /**
     * What the host says of a view or one of its columns.
     *
     * @param column empty for the view itself
     */
    record Description(String view, String column, String text) {}

    private final QueryRunner runner;
    private final Dialect dialect;
    private final List<AllowedView> views;
    private final List<Description> descriptions;
    private final Duration timeLimit;

    SchemaTool(
            QueryRunner runner,
            Dialect dialect,
            List<AllowedView> views,
            List<Description> descriptions,
            Duration timeLimit) {
        this.runner = runner;
        this.dialect = dialect;
        this.views = views;
        this.descriptions = descriptions;
        this.timeLimit = timeLimit;
    }

    Tool tool() {
        return Tool.of(
                        "get_schema",
                        "Lists the views that query_data can read, with their columns, types and meanings.",
                        Input.class,
                        this::describe)
                .withEffect(Tool.Effect.NONE)
                .withGuidance(
                        "Call get_schema before you write new SQL. A stored query that works needs no such call.");
    }

    private ToolResult describe(Input input, ToolContext context) {
        String wanted = requireNonNullElse(input.view(), "").strip();
        List<AllowedView> chosen = views.stream()
                .filter(view -> wanted.isEmpty() || view.spelling().equalsIgnoreCase(wanted))
                .toList();
        if (chosen.isEmpty()) {
            return ToolResult.error("There is no such view. The views are: " + names());
        }
        ObjectNode schema = Json.object().put("dialect", dialect.product());
        ArrayNode described = schema.putArray("views");
        try {
            chosen.forEach(view -> described.add(describe(view, context.tenant())));
        } catch (WatchpostException e) {
            return QueryTool.errorResult(e);
        }
        ToolResult result = ToolResult.of(schema);
        return result.content().length() > context.maxResultSize() && chosen.size() > 1
                ? ToolResult.error("The whole schema is too large to show. Ask for one view at a time: " + names())
                : result;
    }

    private ObjectNode describe(AllowedView view, String tenant) {
        ObjectNode json = Json.object().put("name", view.spelling());
        putIfAny(json, "description", description(view, "").orElse(""));
        ArrayNode columns = json.putArray("columns");
        for (Sandbox.Column column : runner.columns(view, tenant, timeLimit)) {
            ObjectNode entry = columns.addObject().put("name", column.name());
            putIfAny(entry, "type", column.type());
            putIfAny(entry, "description", description(view, column.name()).orElse(column.comment()));
        }
        return columns.isEmpty() ? json.put("error", "The database has no such view.") : json;
    }

    private Optional<String> description(AllowedView view, String column) {
        return descriptions.stream()
                .filter(given -> given.view().equalsIgnoreCase(view.spelling())
                        && given.column().equalsIgnoreCase(column))
                .map(Description::text)
                .reduce((first, second) -> first + " " + second);
    }

    private String names() {
        return views.stream().map(AllowedView::spelling).collect(Collectors.joining(", "));
    }

    private static void putIfAny(ObjectNode json, String name, String text) {
        if (!text.isEmpty()) {
            json.put(name, text);
        }
    }
}
