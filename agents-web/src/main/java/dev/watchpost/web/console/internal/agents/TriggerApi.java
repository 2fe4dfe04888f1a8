package dev.watchpost.web.console.internal.agents;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.internal.document.Value;
import dev.watchpost.operations.Operations;
import dev.watchpost.store.Query;
import dev.watchpost.trigger.Condition;
import dev.watchpost.trigger.CronTrigger;
import dev.watchpost.trigger.Event;
import dev.watchpost.trigger.EventTrigger;
import dev.watchpost.trigger.Trigger;
import dev.watchpost.web.console.internal.alerts.TrailApi;
import dev.watchpost.web.console.internal.http.ApiCall;
import dev.watchpost.web.console.internal.http.Endpoint;
import dev.watchpost.web.console.internal.http.JsonView;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What an agent's triggers will do, and what a condition would have done. They are changed by editing the agent. */
public final class TriggerApi {
    private static final int NEXT_TIMES = 5;
    private static final int EVENTS_SEARCHED = 200;
    private static final int EVENTS_TRIED = 20;

    private TriggerApi() {}

    public static List<Endpoint> endpoints() {
        return List.of(
                Endpoint.get("/api/agents/{slug}/triggers", TriggerApi::list),
                Endpoint.ask("/api/condition-trials", TriggerApi::trial));
    }

    private static JsonView list(ApiCall call) {
        AgentDefinition agent = AgentApi.agent(call).definition();
        Map<String, Instant> silent = call.scope().operations().silentTriggers().stream()
                .filter(trigger -> trigger.agent().equals(agent.slug()))
                .collect(Collectors.toMap(Operations.SilentTrigger::trigger, Operations.SilentTrigger::since));
        Instant now = call.scope().now();
        return JsonView.of(
                "items",
                agent.triggers().stream()
                        .map(trigger -> JsonView.of("key", trigger.key())
                                .with("enabled", trigger.enabled())
                                .with("silentSince", silent.get(trigger.key()))
                                .with(
                                        "nextTimes",
                                        trigger instanceof CronTrigger cron
                                                ? Stream.iterate(cron.nextAfter(now), cron::nextAfter)
                                                        .limit(NEXT_TIMES)
                                                : List.of())));
    }

    private record Trial(String type, Condition condition, Optional<EventTrigger> bySubject) {
        boolean findsNoSubject(Event event) {
            return bySubject
                    .filter(trigger -> trigger.subjectOf(event.payload()).isEmpty())
                    .isPresent();
        }
    }

    private static JsonView trial(ApiCall call) {
        Trial trial = call.body(fields -> {
            Value where = fields.get("where");
            Value subject = fields.get("subject");
            return new Trial(
                    fields.get("event").required().text().orElse(""),
                    where.isPresent()
                            ? where.attempt(() -> Condition.of(where.json())).orElseGet(Condition::always)
                            : Condition.always(),
                    subject.text()
                            .flatMap(path ->
                                    subject.attempt(() -> Trigger.event("trial").withSubject(path))));
        });
        return JsonView.of(
                "items",
                call.scope().events(Query.all().limit(EVENTS_SEARCHED)).items().stream()
                        .filter(event -> event.type().equals(trial.type))
                        .limit(EVENTS_TRIED)
                        .map(event -> JsonView.of("event", TrailApi.view(event))
                                .with("matches", trial.condition.matches(event.payload()))
                                .with("whyNot", trial.condition.whyNot(event.payload()))
                                .with("noSubject", trial.findsNoSubject(event))));
    }
}
