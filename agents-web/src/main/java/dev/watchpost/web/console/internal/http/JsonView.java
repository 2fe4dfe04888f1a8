package dev.watchpost.web.console.internal.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.Text;
import dev.watchpost.store.Page;
import dev.watchpost.web.WebResponse;
import java.net.URI;
import java.time.temporal.Temporal;
import java.util.Collection;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A JSON object of the API's, written field by field so that no change to a Java type changes it by accident. */
public final class JsonView {
    private final ObjectNode json = Json.object();

    private JsonView() {}

    public static JsonView of(String name, @Nullable Object value) {
        return new JsonView().with(name, value);
    }

    public JsonView with(String name, @Nullable Object value) {
        json.set(name, tree(value));
        return this;
    }

    /** An empty optional is null, a constant is its name in lower case, a time is ISO 8601, and a page has {@code items} and {@code next}. */
    static JsonNode tree(@Nullable Object value) {
        if (value instanceof JsonView view) {
            return view.json;
        } else if (value instanceof Optional<?> optional) {
            return tree(optional.orElse(null));
        } else if (value instanceof Enum<?> constant) {
            return TextNode.valueOf(Text.name(constant));
        } else if (value instanceof Temporal || value instanceof URI) {
            return TextNode.valueOf(value.toString());
        } else if (value instanceof Page<?> page) {
            return of("items", page.items()).with("next", page.next()).json;
        } else if (value instanceof Collection<?> items) {
            return tree(items.stream());
        } else if (value instanceof Stream<?> items) {
            return Json.array().addAll(items.map(JsonView::tree).toList());
        }
        return value == null ? NullNode.getInstance() : Json.tree(value);
    }

    public static WebResponse response(int status, Object value) {
        return WebResponse.of(status, "application/json", Json.write(tree(value)));
    }

    public static WebResponse noContent() {
        return WebResponse.of(204, "application/json", "");
    }

    @Override
    public String toString() {
        return Json.write(json);
    }
}
