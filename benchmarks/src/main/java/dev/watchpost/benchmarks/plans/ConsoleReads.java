package dev.watchpost.benchmarks.plans;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.watchpost.AgentRuntime;
import dev.watchpost.benchmarks.Checks;
import dev.watchpost.run.Run;
import dev.watchpost.store.Query;
import dev.watchpost.web.WebRequest;
import dev.watchpost.web.console.ConsoleUser;
import dev.watchpost.web.console.OperatorConsole;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Asks for everything that the console's OpenAPI document lets one read: plain, with each filter, and with each two. */
final class ConsoleReads {
    private static final String DOCUMENT = "/dev/watchpost/web/console/openapi.yaml";

    private final OperatorConsole console;
    private final JsonNode document;
    private final Map<String, List<String>> values;

    ConsoleReads(AgentRuntime runtime) throws IOException {
        console = OperatorConsole.builder(runtime)
                .authenticator(request -> Optional.of(ConsoleUser.viewer("reader")))
                .build();
        try (InputStream text = OperatorConsole.class.getResourceAsStream(DOCUMENT)) {
            document = new YAMLMapper().readTree(text);
        }
        Run run = runtime.runs().list(Query.all().limit(1)).items().get(0);
        // A value that few rows have is the hard one: without an index, the search for it ends only with the table.
        values = Map.of(
                "slug", List.of(Traffic.AGENT),
                "agent", List.of(Traffic.AGENT, "nobody"),
                "runId", List.of(run.id()),
                "run", List.of(run.id()),
                "alertId",
                        List.of(runtime.alerts()
                                .list(Query.all().limit(1))
                                .items()
                                .get(0)
                                .id()),
                "subject", List.of("urgent1"),
                "event", List.of("urgent1PT30S"),
                "status", List.of("succeeded", "failed", "unresolved", "resolved"),
                "state", List.of("sent", "rejected", "pending", "unresolved", "resolved"));
    }

    /** Gives the number of requests that were answered. A filter's value may be refused, and an id not found. */
    int readAll() {
        int answered = 0;
        for (Map.Entry<String, JsonNode> route : document.path("paths").properties()) {
            if (route.getValue().has("get")) {
                String path = Pattern.compile("\\{(\\w+)}")
                        .matcher(route.getKey())
                        .replaceAll(name -> values.getOrDefault(name.group(1), List.of("urgent1"))
                                .get(0));
                for (String query : queries(route.getValue().path("get"))) {
                    int status = console.handle(
                                    WebRequest.of("GET", path, query, Map.of(), InputStream.nullInputStream()))
                            .orElseThrow()
                            .status();
                    Checks.same("whether " + path + "?" + query + " failed", false, status >= 500);
                    answered += status == 200 ? 1 : 0;
                }
            }
        }
        return answered;
    }

    private List<String> queries(JsonNode operation) {
        List<String> filters = operation
                .path("parameters")
                .valueStream()
                .map(parameter -> parameter.has("$ref")
                        ? document.at(parameter.get("$ref").asText().substring(1))
                        : parameter)
                .filter(parameter -> parameter.path("in").asText().equals("query"))
                .map(parameter -> parameter.path("name").asText())
                .flatMap(name -> values.getOrDefault(name, List.of()).stream().map(value -> name + "=" + value))
                .toList();
        List<String> queries = new ArrayList<>(List.of(""));
        for (int i = 0; i < filters.size(); i++) {
            String first = filters.get(i);
            queries.add(first);
            filters.subList(i + 1, filters.size()).forEach(second -> queries.add(first + "&" + second));
        }
        return queries;
    }
}
