package dev.watchpost.springai;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;

/**
 * Stores a message's metadata so that it comes back in the types that it had, since modules ignore it in any other:
 * Gemini's signatures are byte arrays, and Claude's thinking blocks are records that Spring AI keeps to itself. An entry
 * that cannot make the trip is left out.
 */
final class Metadata {
    private static final String BYTES = "@bytes";
    private static final String RECORD = "@record";
    /** Stored text must not be able to name any other class for us to build. */
    private static final String SPRING_AI = "org.springframework.ai.";

    private static final int MAX_DEPTH = 8;

    private Metadata() {}

    static ObjectNode write(Map<String, Object> metadata) {
        ObjectNode stored = Json.object();
        metadata.forEach((key, value) -> {
            try {
                stored.set(key, write(value, 0));
            } catch (ReflectiveOperationException | RuntimeException e) {
                // Such as an enum, or an object of a vendor's SDK. No module reads those back.
            }
        });
        return stored;
    }

    static Map<String, Object> read(JsonNode stored) {
        Map<String, Object> metadata = new LinkedHashMap<>();
        stored.properties().forEach(entry -> {
            try {
                Object value = value(entry.getValue());
                if (value != null) {
                    metadata.put(entry.getKey(), value);
                }
            } catch (ReflectiveOperationException | RuntimeException e) {
                // Spring AI has changed the record since it was stored. The turn goes without.
            }
        });
        return metadata;
    }

    private static JsonNode write(@Nullable Object value, int depth) throws ReflectiveOperationException {
        if (value == null) {
            return NullNode.getInstance();
        }
        if (value instanceof String || value instanceof Boolean || value instanceof Integer) {
            return Json.tree(value);
        }
        if (value instanceof byte[] bytes) {
            return Json.object().put(BYTES, Base64.getEncoder().encodeToString(bytes));
        }
        if (depth < MAX_DEPTH && value instanceof List<?> list) {
            ArrayNode array = Json.array();
            for (Object element : list) {
                array.add(write(element, depth + 1));
            }
            return array;
        }
        ObjectNode object = Json.object();
        if (depth < MAX_DEPTH && value instanceof Map<?, ?> map) {
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                object.set((String) entry.getKey(), write(entry.getValue(), depth + 1));
            }
            return object;
        }
        object.put(RECORD, value.getClass().getName());
        for (RecordComponent component : recordType(value.getClass().getName()).getRecordComponents()) {
            Method accessor = component.getAccessor();
            accessor.setAccessible(true);
            object.set(component.getName(), write(accessor.invoke(value), depth + 1));
        }
        return object;
    }

    private static @Nullable Object value(JsonNode stored) throws ReflectiveOperationException {
        if (stored.has(BYTES)) {
            return Base64.getDecoder().decode(stored.path(BYTES).asText());
        }
        if (stored.has(RECORD)) {
            return newRecord(stored);
        }
        if (stored.isArray()) {
            List<@Nullable Object> list = new ArrayList<>();
            for (JsonNode element : stored) {
                list.add(value(element));
            }
            return list;
        }
        return stored.isObject() ? read(stored) : Json.MAPPER.convertValue(stored, Object.class);
    }

    private static Object newRecord(JsonNode stored) throws ReflectiveOperationException {
        Class<?> type = recordType(stored.path(RECORD).asText());
        List<@Nullable Object> values = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
            values.add(value(stored.required(component.getName())));
        }
        Constructor<?> canonical = type.getDeclaredConstructor(Arrays.stream(type.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new));
        canonical.setAccessible(true);
        return canonical.newInstance(values.toArray());
    }

    private static Class<? extends Record> recordType(String name) throws ClassNotFoundException {
        if (!name.startsWith(SPRING_AI)) {
            throw new ClassNotFoundException(name);
        }
        return Class.forName(name, false, AssistantMessage.class.getClassLoader())
                .asSubclass(Record.class);
    }
}
