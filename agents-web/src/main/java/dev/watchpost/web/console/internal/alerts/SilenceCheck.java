package dev.watchpost.web.console.internal.alerts;

import dev.watchpost.TenantScope;
import dev.watchpost.agent.AgentVersion;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.alert.Review;
import dev.watchpost.alert.Silence;
import dev.watchpost.internal.Spelling;
import dev.watchpost.store.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the parts of a silence that match nothing known. They may yet, so they are warned of and not refused. */
final class SilenceCheck {
    private static final int ALERTS_SEARCHED = 200;

    private final TenantScope scope;
    private @Nullable Set<String> tags;

    SilenceCheck(TenantScope scope) {
        this.scope = scope;
    }

    /** People write {@code #203} for the ticket 203. A host whose subjects have the sign keeps it. */
    String meant(String subject) {
        return subject.matches("#[0-9]+") && !isKnown(subject) ? subject.substring(1) : subject;
    }

    List<String> warnings(Silence.Scope silenced) {
        List<String> warnings = new ArrayList<>();
        silenced.tag().ifPresent(tag -> {
            List<String> known = tags().stream()
                    .filter(whole -> whole.startsWith(
                            silenced.agent().map(agent -> agent + "/").orElse("")))
                    .map(whole -> tag.contains("/") ? whole : whole.substring(whole.indexOf('/') + 1))
                    .distinct()
                    .toList();
            if (!known.contains(tag)) {
                warnings.add("this may hold back nothing: no agent that it covers is known to use the tag "
                        + Spelling.quote(tag) + (known.isEmpty() ? "" : "; " + Spelling.advice(tag, known)));
            }
        });
        silenced.subject()
                .filter(subject -> !isKnown(subject))
                .ifPresent(subject -> warnings.add("this may hold back nothing: no event, run or alert has been about "
                        + Spelling.quote(subject)));
        return warnings;
    }

    private boolean isKnown(String subject) {
        Query one = Query.all().subject(subject).limit(1);
        return scope.alerts().review(subject).status() != Review.Status.NONE
                || !scope.alerts().list(one).items().isEmpty()
                || !scope.events(one).items().isEmpty()
                || !scope.runs().list(one).items().isEmpty();
    }

    /** The whole tags that agents declare, and those that models have lately made up. */
    private Set<String> tags() {
        if (tags == null) {
            Stream<String> declared = scope.agents().list().stream()
                    .map(AgentVersion::definition)
                    .flatMap(agent -> Stream.concat(
                                    agent.flags().stream(),
                                    agent.watch().stream().map(WatchQuery::tag))
                            .map(flag -> agent.slug() + "/" + flag));
            Stream<String> used = scope.alerts().list(Query.all().limit(ALERTS_SEARCHED)).items().stream()
                    .flatMap(alert -> alert.notification().tag().stream());
            tags = new TreeSet<>(Stream.concat(declared, used).toList());
        }
        return tags;
    }
}
