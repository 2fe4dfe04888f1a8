package dev.watchpost.benchmarks.loop;

import java.util.List;

/** What every loop is given: a model that looks three tickets up, one a turn, and then repeats what it was told. */
final class Script {
    static final String SYSTEM = "You watch a help desk.";
    static final String QUESTION = "What is the state of tickets 1 to 3?";
    static final String TOOL = "find_ticket";
    static final String DESCRIPTION = "Finds a ticket.";
    static final List<String> CALL_IDS = List.of("call_1", "call_2", "call_3");
    static final List<String> ARGUMENTS = List.of(
            "{\"id\":1,\"field\":\"status\"}", "{\"id\":2,\"field\":\"status\"}", "{\"id\":3,\"field\":\"status\"}");
    static final String ANSWER = "status of 1 is open; status of 2 is open; status of 3 is open";

    /** The tool's arguments. */
    public record Lookup(int id, String field) {}

    private Script() {}

    static String find(int id, String field) {
        return field + " of " + id + " is open";
    }

    static String answer(List<String> results) {
        return String.join("; ", results);
    }
}
