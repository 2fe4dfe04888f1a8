package dev.watchpost.it;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.alert.Alerts;
import dev.watchpost.alert.Notification;
import dev.watchpost.tool.Tool;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** An agent that watches for urgent tickets, and whose trigger skips the events of any other. */
abstract class WithEpisodes extends OnBothDatabases {
    static final String WHEN_CLEAR = "rearm: when_clear";

    Tickets tickets;

    /** Runs when a query has read its rows, and before the scan hears of them. */
    final Queue<Runnable> duringNextQueries = new ArrayDeque<>();

    /** @param keys those of the watch query, with a semicolon between them */
    static AgentDefinition watcher(String keys, String more) {
        return watcher("watcher", keys, more);
    }

    static AgentDefinition watcher(String slug, String keys, String more) {
        return agent(
                slug,
                "triggers: {event: ticket_updated, subject: ticket.id, where: {ticket.status: urgent}}\n"
                        + Tickets.WATCH + "    " + keys.replace(";", "\n   ") + "\n" + more);
    }

    final Alerts start(String keys) {
        return start(keys, "model: none", builder -> {});
    }

    final Alerts start(String keys, String more, Consumer<RuntimeBuilder> settings) {
        return deploy(watcher(keys, more), settings);
    }

    final Alerts deploy(AgentDefinition agent, Consumer<RuntimeBuilder> settings) {
        tickets = new Tickets(folder);
        return test.restart(builder -> settings.accept(
                        builder.data(new Interrupted(tickets.data())).agents(agent)))
                .alerts();
    }

    /** Has a second node do something while the first holds rows that it has read and not yet looked at. */
    final void duringNextQuery(Runnable elsewhere) {
        duringNextQueries.add(() -> {
            // The simulated clock has no leases, so the second node would take the run over.
            place.column("DELETE FROM wp_run_tasks");
            test.start(builder -> builder.data(tickets.data()));
            elsewhere.run();
        });
    }

    /** Changes a ticket, and tells nobody. */
    final void set(int ticket, String priority) {
        tickets.execute("INSERT OR REPLACE INTO tickets VALUES (%d, 'Ticket %1$d', '%s')".formatted(ticket, priority));
    }

    final void turns(int ticket, String priority) {
        set(ticket, priority);
        test.publish(updated(ticket, priority));
    }

    final void minutes(int count) {
        test.clock().advance(Duration.ofMinutes(count));
    }

    /** Each alert as people see it now: its subject, and its verdict if it has one. */
    final List<String> showing() {
        return test.notifier().showing().values().stream()
                .filter(message -> message.kind() == Notification.Kind.ALERT)
                .map(alert ->
                        (alert.subject().orElseThrow() + " " + alert.verdict().orElse("")).strip())
                .toList();
    }

    private final class Interrupted implements WatchSource {
        private final WatchSource data;

        Interrupted(WatchSource data) {
            this.data = data;
        }

        @Override
        public List<Tool> tools() {
            return data.tools();
        }

        @Override
        public void check(String sql) {
            data.check(sql);
        }

        @Override
        public void stream(WatchRequest request, Predicate<ObjectNode> receiver) {
            List<ObjectNode> rows = new ArrayList<>();
            data.stream(request, rows::add);
            Optional.ofNullable(duringNextQueries.poll()).ifPresent(Runnable::run);
            for (ObjectNode row : rows) {
                if (!receiver.test(row)) {
                    return;
                }
            }
        }
    }
}
