package dev.watchpost.run.internal.queue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.alert.DeliveryState;
import dev.watchpost.alert.internal.outbox.AlertTable;
import dev.watchpost.internal.Text;
import dev.watchpost.model.Usage;
import dev.watchpost.run.Delivery;
import dev.watchpost.run.Run;
import dev.watchpost.run.RunReason;
import dev.watchpost.run.RunSource;
import dev.watchpost.run.RunStatus;
import dev.watchpost.spend.internal.Money;
import dev.watchpost.store.internal.Tx;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** A row as hosts see it. The row must not change afterwards. */
public final class RunView implements Run {
    private final RunRow row;
    private final Supplier<Set<DeliveryState>> states;

    RunView(RunRow row, Supplier<Set<DeliveryState>> states) {
        this.row = row;
        this.states = states;
    }

    public static Run read(Tx tx, RunRow row) {
        Set<DeliveryState> states = tx.table(AlertTable.class).statesOfRun(row.tenant, row.id);
        return new RunView(row, () -> states);
    }

    @Override
    public Delivery delivery() {
        return states.get().stream()
                .map(RunView::delivery)
                .max(Comparator.naturalOrder())
                .orElse(Delivery.NONE);
    }

    private static Delivery delivery(DeliveryState state) {
        return switch (state) {
            case DUPLICATE, SHADOWED -> Delivery.NONE;
            case SENT -> Delivery.DELIVERED;
            case PENDING, SENDING -> Delivery.PENDING;
            case UNKNOWN, NEEDS_OPERATOR, DISMISSED -> Delivery.UNKNOWN;
            case RELEASING, REJECTED, PARKED -> Delivery.FAILED;
        };
    }

    @Override
    public String id() {
        return row.id;
    }

    @Override
    public String tenant() {
        return row.tenant;
    }

    @Override
    public String agent() {
        return row.agent;
    }

    @Override
    public int version() {
        return row.version;
    }

    @Override
    public RunSource source() {
        return row.source;
    }

    @Override
    public Optional<String> retryOf() {
        return Optional.ofNullable(row.retryOf);
    }

    @Override
    public Optional<String> subject() {
        return Optional.ofNullable(row.subject);
    }

    @Override
    public Optional<String> parent() {
        return Optional.ofNullable(row.parentId);
    }

    @Override
    public RunStatus status() {
        return row.status;
    }

    @Override
    public Optional<RunReason> reason() {
        return Optional.ofNullable(row.reason);
    }

    @Override
    public String detail() {
        return row.detail;
    }

    @Override
    public JsonNode input() {
        return row.input.deepCopy();
    }

    @Override
    public String output() {
        return row.output;
    }

    @Override
    public Usage usage() {
        return row.usage;
    }

    @Override
    public int modelCalls() {
        return row.modelCalls;
    }

    @Override
    public BigDecimal cost() {
        return Money.ofNanos(row.costNanos);
    }

    @Override
    public List<String> skillsRead() {
        return row.skillsRead;
    }

    @Override
    public Map<String, String> labels() {
        return row.labels;
    }

    @Override
    public Instant createdAt() {
        return row.createdAt;
    }

    @Override
    public Optional<Instant> startedAt() {
        return Optional.ofNullable(row.startedAt);
    }

    @Override
    public Optional<Instant> finishedAt() {
        return Optional.ofNullable(row.finishedAt);
    }

    @Override
    public String toString() {
        return "Run[" + row.id + " " + row.agent
                + subject().map(subject -> " on " + subject).orElse("") + " "
                + Text.name(row.status)
                + reason().map(reason -> " " + Text.name(reason)).orElse("")
                + (row.detail.isEmpty() ? "" : ": " + row.detail) + "]";
    }
}
