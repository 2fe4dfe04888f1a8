package dev.watchpost.it.simulation;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.tool.Tool;
import dev.watchpost.trigger.Event;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** The host's tickets, in memory. It knows a watch query by the flag that ends its text. */
final class Desk implements WatchSource {
    static final String EVENT = "ticket_updated";
    static final String FIND = "find_tickets";

    /**
     * @param flags the rules that it breaks; none once it is closed
     * @param test whether it is plainly a test, which a model passes over and a query cannot tell
     */
    record Ticket(String id, int revision, Set<String> flags, boolean test) {
        ObjectNode row() {
            return JsonNodeFactory.instance
                    .objectNode()
                    .put("subject", id)
                    .put("revision", revision)
                    .put("test", test);
        }
    }

    private final World world;
    private final Map<String, Ticket> tickets = new TreeMap<>();
    private final List<Ticket> everyRevision = new ArrayList<>();

    Desk(World world) {
        this.world = world;
    }

    static String query(String flag) {
        return "SELECT * FROM tickets t WHERE {{subject t.id}} AND flag = '" + flag + "'";
    }

    /** Changes a ticket, and tells the runtime so. */
    void save(Ticket ticket) {
        tickets.put(ticket.id(), ticket);
        everyRevision.add(ticket);
        world.history.add(() -> "DESK " + ticket);
        world.send(Event.of(EVENT, Map.of("ticket", Map.of("id", ticket.id())))
                .withId("update-" + ticket.id() + "-" + ticket.revision()));
    }

    List<Ticket> now() {
        return List.copyOf(tickets.values());
    }

    List<Ticket> everyRevision() {
        return List.copyOf(everyRevision);
    }

    @Override
    public void check(String sql) {}

    @Override
    public void stream(WatchRequest request, Predicate<ObjectNode> receiver) {
        List<ObjectNode> rows = rows(request.sql().split("'", -1)[1], request.subject());
        world.spend(Duration.ofSeconds(1));
        for (ObjectNode row : rows) {
            if (!receiver.test(row)) {
                return;
            }
        }
    }

    @Override
    public int streamEach(List<WatchRequest> requests, BiPredicate<WatchRequest, ObjectNode> receiver) {
        requests.forEach(request -> stream(request, row -> receiver.test(request, row)));
        return requests.size();
    }

    @Override
    public List<Tool> tools() {
        return List.of(new PlainTool(
                FIND,
                Tool.Effect.NONE,
                (input, context) -> rows(input.path("about").asText(), context.subject())));
    }

    private List<ObjectNode> rows(String flag, Optional<String> subject) {
        return tickets.values().stream()
                .filter(ticket -> ticket.flags().contains(flag)
                        && subject.orElse(ticket.id()).equals(ticket.id()))
                .map(Ticket::row)
                .toList();
    }
}
