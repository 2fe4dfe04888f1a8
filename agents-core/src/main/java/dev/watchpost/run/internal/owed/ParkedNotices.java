package dev.watchpost.run.internal.owed;

import dev.watchpost.alert.internal.outbox.Outbox;
import dev.watchpost.internal.Text;
import dev.watchpost.store.internal.Tx;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Tells the operators of parked work: once for each cause, with a count, and of more with that cause once a day. */
record ParkedNotices(Outbox outbox) {

    private static final int EXAMPLES = 10;
    private static final int MAX_DETAIL = 300;

    /** Sends the notices that are due, and says when the next will be. */
    Optional<Instant> send(Tx tx, String tenant, Instant now) {
        List<Instant> later = new ArrayList<>();
        for (OwedTable.Untold parked : tx.table(OwedTable.class).untold(tenant)) {
            Instant due = NoticePace.due(parked.untoldSince(), parked.lastToldAt());
            if (due.isAfter(now)) {
                later.add(due);
            } else {
                tell(tx, tenant, parked, now);
            }
        }
        return later.stream().min(Comparator.naturalOrder());
    }

    private void tell(Tx tx, String tenant, OwedTable.Untold parked, Instant now) {
        OwedTable table = tx.table(OwedTable.class);
        List<OwedRow> examples = table.untold(tenant, parked.cause(), EXAMPLES);
        table.markTold(tenant, parked.cause(), now);
        String title = parked.count() + (parked.count() == 1 ? " piece of work is" : " pieces of work are")
                + " parked (" + parked.cause() + ")";
        String body = examples.stream()
                .map(work -> work.agent
                        + work.subject().map(subject -> " on " + subject).orElse("") + ": "
                        + Text.cut(work.detail, MAX_DETAIL))
                .collect(Collectors.joining(
                        "\n", "", "\nNothing is lost. Mend the cause and retry the work, or dismiss it."));
        outbox.tellOperator(tx, tenant, examples.get(0).agent, null, title, body);
    }
}
