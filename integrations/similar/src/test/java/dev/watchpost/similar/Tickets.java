package dev.watchpost.similar;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.tool.Tool;
import dev.watchpost.watch.Similar;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Data whose every query returns the same rows. */
final class Tickets implements WatchSource {
    static final Similar ALL = Similar.among("all");

    final List<ObjectNode> rows = new ArrayList<>();
    final List<WatchRequest> requests = new ArrayList<>();
    int read;

    /** Tickets numbered from 1. */
    static Tickets of(String... texts) {
        Tickets tickets = new Tickets();
        for (String text : texts) {
            tickets.add(text);
        }
        return tickets;
    }

    static List<ObjectNode> find(WatchSource data, Similar search, String text) {
        return data.findSimilar(
                search, text, WatchRequest.of("", "acme", Instant.EPOCH).withSubject("new"));
    }

    static List<String> subjects(List<ObjectNode> found) {
        return found.stream().map(row -> row.path("subject").asText()).toList();
    }

    static List<Double> scores(List<ObjectNode> found) {
        return found.stream().map(row -> row.path("score").asDouble()).toList();
    }

    ObjectNode add(String text) {
        ObjectNode row = Json.object().put("subject", rows.size() + 1).put("text", text);
        rows.add(row);
        return row;
    }

    List<ObjectNode> like(String text) {
        return like(text, ALL);
    }

    List<ObjectNode> like(String text, Similar search) {
        return find(SimilarTickets.over(this).build(), search, text);
    }

    @Override
    public void check(String sql) {}

    @Override
    public void stream(WatchRequest request, Predicate<ObjectNode> receiver) {
        requests.add(request);
        for (ObjectNode row : rows) {
            read++;
            if (!receiver.test(row.deepCopy())) {
                return;
            }
        }
    }

    @Override
    public List<Tool> tools() {
        return List.of();
    }
}
