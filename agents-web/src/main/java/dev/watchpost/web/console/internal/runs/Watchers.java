package dev.watchpost.web.console.internal.runs;

import dev.watchpost.TenantScope;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentStatus;
import dev.watchpost.agent.AgentVersion;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.error.WatchpostException;
import dev.watchpost.operations.internal.ConsoleSupport;
import dev.watchpost.run.Run;
import dev.watchpost.store.Query;
import dev.watchpost.web.console.internal.http.JsonView;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What each agent with watch queries makes of one subject: when it last could have seen it, and what they return now. */
record Watchers(TenantScope scope, String subject) {
    private static final int RUNS_SEARCHED = 200;

    JsonView view() {
        Set<String> tags = scope.tags(subject);
        return JsonView.of(
                        "items",
                        scope.agents().list().stream()
                                .map(AgentVersion::definition)
                                .filter(agent -> !agent.watch().isEmpty())
                                .map(agent -> view(agent, tags)))
                .with("unknownToHost", ConsoleSupport.of(scope.operations()).isUnknownToHost(subject));
    }

    private JsonView view(AgentDefinition agent, Set<String> tags) {
        return JsonView.of("agent", agent.slug())
                .with("status", scope.agents().isPausedByOperator(agent.slug()) ? AgentStatus.PAUSED : agent.status())
                .with("lastLook", lastLook(agent.slug()).map(RunApi::view))
                .with(
                        "queries",
                        agent.watch().stream()
                                .map(query ->
                                        view(query).with("tagged", tags.contains(agent.slug() + "/" + query.tag()))));
    }

    /** The latest run to end that was a scan, or about this subject. */
    private Optional<Run> lastLook(String agent) {
        Query latest = Query.all().agent(agent).limit(RUNS_SEARCHED);
        return Stream.concat(
                        scope.runs().list(latest.subject(subject)).items().stream(),
                        scope.runs().list(latest).items().stream()
                                .filter(run -> run.subject().isEmpty()))
                .filter(run -> run.startedAt().isPresent() && run.finishedAt().isPresent())
                .max(Comparator.comparing(run -> run.finishedAt().orElseThrow()));
    }

    private JsonView view(WatchQuery query) {
        JsonView view = JsonView.of("tag", query.tag()).with("sql", query.sql());
        try {
            return view.with("row", ConsoleSupport.of(scope.operations()).rowAbout(subject, query));
        } catch (WatchpostException e) {
            return view.with("problem", e.getMessage());
        }
    }
}
