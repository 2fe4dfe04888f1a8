package dev.watchpost.crew.internal;

import static java.util.Objects.requireNonNullElse;

import dev.watchpost.crew.Crew;
import dev.watchpost.crew.CrewHealth;
import dev.watchpost.crew.internal.CrewTable.Kind;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.internal.Slugs;
import dev.watchpost.internal.Text;
import dev.watchpost.run.internal.queue.RunRow;
import dev.watchpost.run.internal.queue.RunTable;
import dev.watchpost.store.internal.Audit;
import dev.watchpost.store.internal.Storage;
import java.time.LocalDate;

/** {@link Crew} on the store. */
public record StoredCrew(String tenant, Audit audit, Storage storage, CrewHealthCalculator crewHealth) implements Crew {
    /** Small enough that no sum of values overflows. */
    private static final double LARGEST_VALUE = 1e15;

    @Override
    public CrewHealth health(LocalDate first, LocalDate last) {
        return storage.read(tx -> crewHealth.health(tx, tenant, first, last));
    }

    @Override
    public void recordTakeOver(String runId, String author) {
        mark(runId, Kind.TAKEN_OVER, "", 0, author);
    }

    @Override
    public void recordReassignment(String runId, String author) {
        mark(runId, Kind.REASSIGNED, "", 0, author);
    }

    @Override
    public void recordOutcome(String runId, String name, double value) {
        if (Double.isNaN(value) || Math.abs(value) > LARGEST_VALUE) {
            throw new InvalidInputException("value", "must be from -10^15 to 10^15");
        }
        mark(runId, Kind.OUTCOME, Slugs.checked("name", name), value, "");
    }

    private void mark(String runId, Kind kind, String name, double value, String author) {
        storage.change(tx -> {
            RunRow run =
                    tx.table(RunTable.class).find(tenant, runId).orElseThrow(() -> new NotFoundException("run", runId));
            tx.table(CrewTable.class)
                    .save(new CrewTable.Mark(
                            tenant,
                            requireNonNullElse(run.parentId, run.id),
                            kind,
                            name,
                            value,
                            author,
                            crewHealth.clock().instant()));
            (author.isEmpty() ? audit : audit.by(author))
                    .record(tx, "marked run: " + Text.name(kind), runId, run.agent);
        });
    }
}
