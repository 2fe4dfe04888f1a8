package dev.watchpost.web.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.Limits;
import dev.watchpost.alert.Opinion;
import dev.watchpost.internal.Json;
import dev.watchpost.operations.AuditEntry;
import dev.watchpost.store.Query;
import dev.watchpost.trigger.Event;
import dev.watchpost.trigger.Trigger;
import dev.watchpost.web.console.internal.http.Endpoint;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the route table to the OpenAPI file, and sends each route's example as every kind of sender. */
class EveryRouteTest extends ApiTest {
    static List<String> guardedRoutes() {
        return OpenApi.operations().stream()
                .filter(name -> !new OpenApi(name).isOpen())
                .toList();
    }

    @Override
    void configure(RuntimeBuilder builder) {
        Bakery.open(builder);
    }

    /** Every tenant gets the builder's agents, so the other one gives up its own to have nothing at these paths. */
    @BeforeEach
    void leaveTheReceptionToAcme() {
        acme.behaviours().save(Bakery.RECEPTION, Json.tree(Map.of("company", Map.of("goal", SECRET))), 0, SECRET);
        test.runtime().tenant("other").agents().delete(Bakery.RECEPTION, "otto");
    }

    @Test
    void theOpenApiFileDescribesTheRoutesAndNoOthers() {
        assertThat(console.endpoints())
                .map(Endpoint::toString)
                .containsExactlyInAnyOrderElementsOf(OpenApi.operations());
        assertThat(OpenApi.brokenReferences()).isEmpty();
        assertThat(OpenApi.operations())
                .map(OpenApi::new)
                .allSatisfy(route -> assertThat(route.declaredPathParameters())
                        .containsExactlyInAnyOrderElementsOf(route.parametersInPath()));
    }

    @Test
    void onlyTheSessionIsOpenAndOnlyQuestionsArePostedByViewers() {
        assertThat(console.endpoints())
                .filteredOn(
                        endpoint -> endpoint.kind() == Endpoint.Kind.OPEN || new OpenApi(endpoint.toString()).isOpen())
                .extracting(Endpoint::path)
                .containsOnly("/api/session");
        assertThat(console.endpoints())
                .filteredOn(endpoint -> endpoint.kind() == Endpoint.Kind.READ
                        && !endpoint.method().equals("GET"))
                .extracting(Endpoint::path)
                .containsOnly("/api/condition-trials", "/api/workflow-checks");
    }

    @ParameterizedTest
    @MethodSource("guardedRoutes")
    void admitsWhomItShould(String name) {
        OpenApi route = new OpenApi(name);
        if (name.contains("/backtests")) {
            addBacktest();
        }
        if (name.contains("/trials") || name.endsWith("/feedback") || name.endsWith("/precision")) {
            acme.feedback()
                    .markNotUseful(samples.get("alertId"), Opinion.of(SECRET).withReason(SECRET));
        }
        if (name.contains("/config") || name.endsWith("/playground")) {
            samples.put("slug", Bakery.RECEPTION);
        }
        if (name.contains("/owed")) {
            acme.agents()
                    .save(
                            AgentDefinition.builder("hasty")
                                    .tools("memory")
                                    .limits(Limits.defaults().withModelCalls(1))
                                    .triggers(Trigger.event("haste"))
                                    .instructions(SECRET)
                                    .build(),
                            0,
                            SECRET);
            acme.publish(Event.of("haste", Map.of()).withSubject(SECRET));
            test.clock().runDue();
            samples.put("owedId", acme.runs().owed(Query.all()).items().get(0).id());
        }
        int recorded = acme.operations().audit(Query.all()).items().size();
        boolean changes = console.endpoints().stream()
                .anyMatch(endpoint -> endpoint.toString().equals(name) && endpoint.kind() == Endpoint.Kind.CHANGE);

        assertThat(send(route, stranger).status()).as("with no credentials").isEqualTo(401);
        assertThat(send(route, stranger.with("Authorization", "Bearer not-one-of-the-tokens"))
                        .status())
                .isEqualTo(401);
        assertThat(send(route, viewer).status()).as("as a viewer").isEqualTo(changes ? 403 : 200);
        if (!name.startsWith("GET")) {
            assertThat(send(route, operator.with("Sec-Fetch-Site", "cross-site"))
                            .status())
                    .as("from another site")
                    .isEqualTo(403);
        }

        ApiClient.Reply outside = send(route, outsider);
        assertThat(outside.text()).as("as another tenant").doesNotContain(SECRET);
        if (!route.parametersInPath().isEmpty()) {
            // Writing a skill may also create one, so there it is the version that the other tenant lacks.
            assertThat(outside.status())
                    .as("as another tenant")
                    .isEqualTo(name.equals("PUT /api/skills/org/{skill}") ? 409 : 404);
        }

        // The same request works for the tenant's own operator, so each refusal above was for its sender.
        ApiClient.Reply own = send(route, operator);
        assertThat(own.status()).as(own.text()).isBetween(200, 204);
        if (name.matches("POST .*/(backtests|evals)")) {
            assertThat(endedExperiment().path("state").asText()).isEqualTo("succeeded");
        }
        List<AuditEntry> audit = acme.operations().audit(Query.all()).items();
        // A request for many messages is recorded, and so is each of them; a backtest, and so is its report.
        assertThat(audit.subList(0, audit.size() - recorded).stream()
                        .limit(name.matches(".*/undelivered.*|POST .*/backtests") ? 1 : 2))
                .extracting(AuditEntry::author)
                .isEqualTo(changes ? List.of("olga") : List.of());
    }

    private ApiClient.Reply send(OpenApi route, ApiClient client) {
        ApiClient.Reply reply = route.sendExample(client, samples);
        assertThat(route.departures(reply)).as(reply.text()).isEmpty();
        return reply;
    }
}
