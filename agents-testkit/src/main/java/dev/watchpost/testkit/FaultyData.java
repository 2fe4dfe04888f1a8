package dev.watchpost.testkit;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.testkit.Faults.Kind;
import dev.watchpost.testkit.Faults.Port;
import dev.watchpost.tool.Tool;
import dev.watchpost.trigger.TriggerKind;
import dev.watchpost.watch.Similar;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/** Fails watch queries, searches and tools. Checks and the polls of triggers go through. */
record FaultyData(FaultPlan plan, WatchSource data) implements WatchSource {
    @Override
    public void stream(WatchRequest request, Predicate<ObjectNode> receiver) {
        read("stream", (unused, row) -> receiver.test(row), rows -> {
            data.stream(request, row -> rows.test(request, row));
            return 1;
        });
    }

    @Override
    public int streamEach(List<WatchRequest> requests, BiPredicate<WatchRequest, ObjectNode> receiver) {
        return read("streamEach", receiver, rows -> data.streamEach(requests, rows));
    }

    private int read(
            String call,
            BiPredicate<WatchRequest, ObjectNode> receiver,
            ToIntFunction<BiPredicate<WatchRequest, ObjectNode>> real) {
        Kind kind = plan.strike(Port.DATA, call).orElse(null);
        if (kind == null) {
            return real.applyAsInt(receiver);
        }
        if (kind == Kind.GARBAGE) {
            return real.applyAsInt(
                    (request, row) -> receiver.test(request, Json.object().putNull("subject")));
        }
        if (kind == Kind.LOST_ANSWER) {
            int unused = real.applyAsInt((request, row) -> plan.choose(2) == 0 && receiver.test(request, row));
        }
        throw kind == Kind.REFUSAL ? new InvalidInputException("", FaultPlan.describe(kind)) : FaultPlan.failure(kind);
    }

    @Override
    public WatchSource named(String name) {
        return new FaultyData(plan, data.named(name));
    }

    @Override
    public Map<String, TriggerKind> triggerKinds() {
        return data.triggerKinds();
    }

    @Override
    public List<String> columns(WatchRequest request) {
        failIfStruck("columns");
        return data.columns(request);
    }

    @Override
    public List<ObjectNode> findSimilar(Similar search, String text, WatchRequest origin) {
        failIfStruck("findSimilar");
        return data.findSimilar(search, text, origin);
    }

    private void failIfStruck(String call) {
        Optional<Kind> kind = plan.strike(Port.DATA, call);
        if (kind.isPresent()) {
            throw FaultPlan.failure(kind.get());
        }
    }

    @Override
    public void check(String sql) {
        data.check(sql);
    }

    @Override
    public void checkSimilar(Similar search) {
        data.checkSimilar(search);
    }

    @Override
    public List<Tool> tools() {
        return FaultyTool.all(plan, Port.DATA, data);
    }
}
