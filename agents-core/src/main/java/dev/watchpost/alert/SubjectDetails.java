package dev.watchpost.alert;

import java.net.URI;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an alert shows of its subject.
 *
 * @param link where the View button leads
 * @param details labelled facts for the footer, in the map's order
 */
public record SubjectDetails(@Nullable URI link, Map<String, String> details) {
    /** Copies the details. */
    public SubjectDetails {
        details = Collections.unmodifiableMap(new LinkedHashMap<>(details));
    }
}
