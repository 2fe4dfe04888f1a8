package dev.watchpost.alert;

import java.net.URI;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What an alert shows of its subject. Immutable, and equal by content. */
public final class SubjectDetails {

    private final @Nullable URI link;
    private final Map<String, String> details;

    private SubjectDetails(@Nullable URI link, Map<String, String> details) {
        this.link = link;
        this.details = Collections.unmodifiableMap(new LinkedHashMap<>(details));
    }

    /** A subject that exists, with no link and no facts. */
    public static SubjectDetails none() {
        return new SubjectDetails(null, Map.of());
    }

    /** These details with a {@link #link}. */
    public SubjectDetails withLink(URI link) {
        return new SubjectDetails(link, details);
    }

    /** These details with other facts, in the map's order. */
    public SubjectDetails withDetails(Map<String, String> details) {
        return new SubjectDetails(link, details);
    }

    /** Where the View button leads. */
    public Optional<URI> link() {
        return Optional.ofNullable(link);
    }

    /** Labelled facts for the footer, in order. */
    public Map<String, String> details() {
        return details;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SubjectDetails that && parts().equals(that.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    @Override
    public String toString() {
        return "SubjectDetails" + parts();
    }

    private List<Object> parts() {
        return List.of(link(), details);
    }
}
