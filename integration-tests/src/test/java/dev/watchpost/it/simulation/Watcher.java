package dev.watchpost.it.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.internal.Json;
import dev.watchpost.it.simulation.HonestModel.Call;
import dev.watchpost.it.simulation.HonestModel.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An agent that alerts on flagged tickets: its file, and how the model goes about its work.
 *
 * @param debounce empty for none
 * @param tools what the model calls for a ticket, in order, before it alerts
 */
record Watcher(
        String slug,
        Mode mode,
        boolean onEvents,
        boolean onSchedule,
        String debounce,
        List<String> flags,
        List<String> tools)
        implements HonestModel.Script {
    enum Mode {
        DIRECT,
        IMPLICIT_VERDICTS,
        EXPLICIT_VERDICTS,
        FREE
    }

    static final List<String> FLAGS = List.of("urgent", "stale");

    /** The last slot comes after the desk has closed, and no later one can make up for what that misses. */
    private static final String SLOTS = "5,10,15 13 2 3 *";

    static Watcher pick(String slug, Dice dice) {
        Mode mode = dice.pick(Mode.values());
        boolean onEvents = !dice.oneIn(4);
        List<String> tools = mode == Mode.DIRECT
                ? List.of()
                : Stream.of(SideEffects.READ, SideEffects.REMEMBER, SideEffects.NOTE, SideEffects.PAGE)
                        .filter(tool -> dice.oneIn(3))
                        .toList();
        return new Watcher(
                slug,
                mode,
                onEvents,
                !onEvents || dice.oneIn(3),
                dice.pick("", "", "30s"),
                mode != Mode.FREE && dice.oneIn(4) ? FLAGS : FLAGS.subList(0, 1),
                tools);
    }

    AgentDefinition definition() {
        return AgentFiles.parse(slug + ".md", file(""));
    }

    /** @param more further lines of front matter */
    String file(String more) {
        StringBuilder text = new StringBuilder("---\nchannel: \"#alerts\"\ntriggers:\n");
        if (onEvents) {
            text.append("  - {event: %s, subject: ticket.id%s}\n"
                    .formatted(Desk.EVENT, debounce.isEmpty() ? "" : ", debounce: " + debounce));
        }
        if (onSchedule) {
            text.append("  - {cron: \"%s\", zone: UTC, overlap: queue}\n".formatted(SLOTS));
        }
        text.append(
                switch (mode) {
                    case DIRECT -> "model: none\n";
                    case IMPLICIT_VERDICTS -> toolsLine();
                    case EXPLICIT_VERDICTS -> toolsLine() + "verdicts: explicit\n";
                    case FREE -> toolsLine(Desk.FIND);
                });
        if (mode != Mode.FREE) {
            text.append("watch:\n");
            flags.forEach(flag -> text.append("  - {tag: %s, title: \"%s on {subject}\", sql: \"%s\"}\n"
                    .formatted(flag, slug + "/" + flag, Desk.query(flag))));
        }
        return text + more + "---\nAlert on flagged tickets that are not tests.\n";
    }

    private String toolsLine(String... more) {
        return Stream.concat(tools.stream(), Stream.of(more))
                .map(tool -> ", " + tool)
                .collect(Collectors.joining("", "tools: [alert_conversation", "]\n"));
    }

    /** Whether a ticket, as it is, is one that people should hear of. */
    boolean isDue(Desk.Ticket ticket, String flag) {
        return ticket.flags().contains(flag) && (mode == Mode.DIRECT || !ticket.test());
    }

    @Override
    public Job job(Question question, HonestModel.Results results) {
        List<List<Call>> chains = new ArrayList<>();
        if (mode == Mode.FREE) {
            Call find = Call.about(Desk.FIND, flags.get(0));
            chains.add(List.of(find));
            // Each scan is work of its own, and would rightly act again; an event is acted on once.
            results.json(find).stream()
                    .flatMap(JsonNode::valueStream)
                    .forEach(row -> chains.add(chain(row, flags.get(0), question.eventId())));
        }
        for (JsonNode row : question.watchRows()) {
            String flag = row.path("tag").asText();
            chains.add(chain(
                    row.path("row"), flag, flag + " " + row.path("subject").asText()));
        }
        return new Job(chains, "I have looked at every ticket.");
    }

    private List<Call> chain(JsonNode row, String flag, String occasion) {
        String subject = row.path("subject").asText();
        boolean test = row.path("test").asBoolean();
        List<Call> calls = new ArrayList<>();
        for (String tool : tools) {
            if (tool.equals(SideEffects.READ)) {
                calls.add(Call.about(tool, flag + " " + subject));
            } else if (!test && !occasion.isEmpty()) {
                calls.add(Call.about(tool, occasion));
            }
        }
        if (!test) {
            calls.add(new Call(
                    "alert_conversation",
                    Json.object()
                            .put("conversationId", subject)
                            .put("tag", flag)
                            .put("title", slug + "/" + flag + " on " + subject)
                            .toString()));
        } else if (mode == Mode.EXPLICIT_VERDICTS) {
            calls.add(new Call(
                    "pass_over",
                    Json.object()
                            .put("subject", subject)
                            .put("tag", flag)
                            .put("reason", "It is a test.")
                            .toString()));
        }
        return calls;
    }
}
