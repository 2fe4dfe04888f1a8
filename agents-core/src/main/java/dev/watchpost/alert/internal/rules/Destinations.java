package dev.watchpost.alert.internal.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.document.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads and writes a {@code to}: one destination, or a list. */
final class Destinations {
    static final String AS_A_LIST =
            "must be a list to have several destinations, as in [\"#support\", \"pagerduty:support\"]";

    private static final int MAX = 10;

    /** A channel or a {@code notifier:place} that follows another in one text. */
    private static final Pattern FURTHER = Pattern.compile("[^:,;\\s][,;\\s]++(#|[\\w-]++:(?!//))");

    private Destinations() {}

    /** One that is there twice, however it is spelled, counts once. */
    static List<String> read(Value to) {
        Map<String, String> distinct = new LinkedHashMap<>();
        for (Value item : to.required().list()) {
            if (item.isInFile() && FURTHER.matcher(item.json().asText()).find()) {
                item.problem(AS_A_LIST);
            }
            (to.json().isArray() ? item.required() : item)
                    .text()
                    .ifPresent(destination -> distinct.putIfAbsent(
                            destination.toLowerCase(Locale.ROOT).replaceAll("^#|\\s", ""), destination));
        }
        if (to.json().isArray() && (to.list().isEmpty() || distinct.size() > MAX)) {
            to.problem("must have from 1 to " + MAX + " destinations");
        }
        return List.copyOf(distinct.values());
    }

    static JsonNode toJson(List<String> destinations) {
        return Json.tree(destinations.size() == 1 ? destinations.get(0) : destinations);
    }
}
