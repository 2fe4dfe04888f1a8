package dev.watchpost.conversation.internal;

import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.Target;
import dev.watchpost.conversation.Reply;
import dev.watchpost.conversation.Turn;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.internal.Durations;
import dev.watchpost.internal.Spelling;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.internal.queue.Ending;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.run.internal.queue.RunView;
import dev.watchpost.store.internal.Storage;
import dev.watchpost.store.internal.Tx;
import dev.watchpost.time.internal.Timekeeper;
import java.util.Optional;

/**
 * Takes contacts' messages. Each becomes a run in its contact's series, so the queue keeps turns in order over all nodes
 * and finishes one whose node has died.
 */
public record Turns(Storage storage, Timekeeper time, Catalog catalog, RunQueue queue, BehaviourStore behaviours) {
    private record Queued(String runId, boolean redelivered) {}

    public Reply converse(String tenant, Turn turn) {
        Declaration host = behaviours.host(turn.agent());
        String channel = turn.contact().channel();
        if (!host.routing().channels().contains(channel)) {
            throw new InvalidInputException(
                    "channel",
                    "unknown channel " + Spelling.quote(channel) + "; "
                            + Spelling.advice(channel, host.routing().channels()));
        }
        Queued queued = storage.write(tx -> enqueue(tx, tenant, turn));

        boolean ended = time.await(
                host.replyTimeout(),
                () -> storage.read(tx -> tx.table(RunTable.class).find(tenant, queued.runId()))
                        .map(run -> run.status.isFinal())
                        .orElse(true));
        if (!ended) {
            // Ended, not abandoned: the history must hold the reply that the contact really got.
            Ending late = Ending.failed(
                    RunReason.TIME_LIMIT, "there was no reply within " + Durations.format(host.replyTimeout()));
            storage.write(tx -> queue.cancel(tx, tenant, queued.runId(), late));
        }
        return new RunReply(
                storage.read(tx -> RunView.read(
                        tx,
                        tx.table(RunTable.class)
                                .find(tenant, queued.runId())
                                .orElseThrow(() -> new NotFoundException("run", queued.runId())))),
                host,
                queued.redelivered());
    }

    private Queued enqueue(Tx tx, String tenant, Turn turn) {
        String subject = turn.contact().subject();
        tx.lock("lane", tenant, turn.agent(), subject);
        TurnTable turns = tx.table(TurnTable.class);
        Optional<String> earlier = turn.id().flatMap(id -> turns.runOf(tenant, turn.agent(), subject, id));
        if (earlier.isPresent()) {
            return new Queued(earlier.get(), true);
        }
        Target target = catalog.roster(tx, tenant)
                .target(turn.agent())
                .orElseThrow(() -> new NotFoundException("agent", turn.agent()));
        RunRow run = RunRow.of(tenant, target, RunSource.CHAT, subject, time.instant());
        run.input = TurnCodec.input(turn);
        queue.enqueue(tx, run);
        turns.insert(run, turn.id().orElse(run.id));
        return new Queued(run.id, false);
    }
}
