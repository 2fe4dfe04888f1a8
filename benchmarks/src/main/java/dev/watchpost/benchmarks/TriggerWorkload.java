package dev.watchpost.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.document.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Real GitHub webhook payloads, and made-up conditions in the languages of both matchers. So that matches are measured
 * too, the first few conditions name the payloads' own repositories and senders. The rest are other customers'
 * conditions on the same fields.
 */
final class TriggerWorkload {
    private static final Path PAYLOADS = Path.of("../shared/data/webhooks/github");
    private static final List<String> ACTIONS =
            List.of("opened", "closed", "created", "edited", "labeled", "completed");
    private static final int SHAPES = 5;

    /** One condition, as Watchpost and Event Ruler spell it. */
    record Rule(String name, ObjectNode ours, ObjectNode ruler) {
        Rule anyOf(String path, Object... values) {
            return with(path, List.of(values), List.of(values));
        }

        Rule with(String path, Object ourCheck, List<Object> rulerCheck) {
            ours.set(path, Json.tree(ourCheck));
            ruler.set(path, Json.tree(rulerCheck));
            return this;
        }
    }

    private final List<JsonNode> payloads;
    private final List<String> repositories;
    private final List<String> senders;

    TriggerWorkload() {
        try (Stream<Path> files = Files.list(PAYLOADS)) {
            payloads = files.filter(file -> file.toString().endsWith(".json"))
                    .sorted()
                    .map(TextFiles::read)
                    .map(Json::parse)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException("the public webhook payloads are missing: " + PAYLOADS, e);
        }
        repositories = valuesAt("/repository/full_name");
        senders = valuesAt("/sender/login");
    }

    List<JsonNode> payloads() {
        return payloads;
    }

    List<Rule> rules(int count) {
        return IntStream.range(0, count).mapToObj(this::rule).toList();
    }

    private Rule rule(int number) {
        int customer = number / SHAPES;
        String repository =
                customer < repositories.size() ? repositories.get(customer) : "customer-" + customer + "/app";
        String sender = customer < senders.size() ? senders.get(customer) : "user-" + customer;
        String action = ACTIONS.get(customer % ACTIONS.size());
        Rule rule = new Rule("rule-" + number, Json.object(), Json.object());
        return switch (number % SHAPES) {
            case 0 -> rule.anyOf("action", action, "reopened").anyOf("repository.full_name", repository);
            case 1 -> rule.anyOf("sender.login", sender).anyOf("issue.labels.name", "bug", "urgent");
            case 2 ->
                rule.anyOf("repository.full_name", repository)
                        .with(
                                "pull_request.changed_files",
                                Map.of("gte", 1),
                                List.of(Map.of("numeric", List.of(">=", 1))));
            case 3 ->
                rule.anyOf("sender.login", sender)
                        .anyOf("pull_request.merged", true)
                        .anyOf("action", "closed");
            default -> {
                Map<String, String> owner = Map.of("prefix", repository.substring(0, repository.indexOf('/') + 1));
                yield rule.with("repository.full_name", owner, List.of(owner)).anyOf("action", action);
            }
        };
    }

    private List<String> valuesAt(String pointer) {
        return payloads.stream()
                .map(payload -> payload.at(pointer))
                .filter(JsonNode::isTextual)
                .map(JsonNode::textValue)
                .distinct()
                .toList();
    }
}
