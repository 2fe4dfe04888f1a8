package dev.watchpost.internal.document;

import dev.watchpost.internal.Spelling;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * An object in a {@link Document} whose keys the reader knows. Keys match whatever their letter case and whether words
 * are joined by {@code _}, {@code -} or nothing. The valid keys are those that the reader asks for, so it should ask
 * for all of them even after a problem; any other is refused, with the nearest valid one.
 */
public final class Fields {
    private record Written(String key, Value value) {}

    private final Value owner;
    private final Map<String, Written> written = new LinkedHashMap<>();
    private final Map<String, String> asked = new LinkedHashMap<>();
    private boolean ignoreRest;

    Fields(Value owner) {
        this.owner = owner;
        owner.entries().forEach((key, value) -> {
            Written first = written.putIfAbsent(Spelling.fold(key), new Written(key, value));
            if (first != null) {
                value.problem("is given twice, first as " + Spelling.quote(first.key()));
            }
        });
    }

    /** The value of a key, which may be absent. Asking makes the key a valid one. */
    public Value get(String key) {
        String folded = Spelling.fold(key);
        asked.putIfAbsent(folded, key);
        Written found = written.get(folded);
        return found == null ? owner.absent(key) : found.value();
    }

    /** Whether the key is written. Unlike {@link #get}, this does not make it a valid one. */
    public boolean has(String key) {
        return written.containsKey(Spelling.fold(key));
    }

    /** Lets the keys that nobody asks for pass, as in a format that others extend. */
    public void ignoreRest() {
        ignoreRest = true;
    }

    void refuseUnknownKeys() {
        written.forEach((folded, field) -> {
            if (!ignoreRest && !asked.containsKey(folded)) {
                field.value().problem("unknown key; " + Spelling.advice(field.key(), asked.values()));
            }
        });
    }
}
