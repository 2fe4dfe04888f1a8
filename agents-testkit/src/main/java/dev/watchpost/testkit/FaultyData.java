package dev.watchpost.testkit;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.testkit.Faults.Kind;
import dev.watchpost.testkit.Faults.Port;
import dev.watchpost.tool.Tool;
import dev.watchpost.watch.Similar;
import dev.watchpost.watch.WatchRequest;
import dev.watchpost.watch.WatchSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Fails whatever reaches the database. The checks do not. */
record FaultyData(FaultPlan plan, WatchSource data) implements WatchSource {
    @Override
    public void stream(WatchRequest request, Predicate<ObjectNode> receiver) {
        Kind kind = plan.strike(Port.DATA, "stream").orElse(null);
        if (kind == null) {
            data.stream(request, receiver);
        } else if (kind == Kind.GARBAGE) {
            data.stream(request, row -> receiver.test(Json.object().putNull("subject")));
        } else if (kind == Kind.REFUSAL) {
            throw new InvalidInputException("", FaultPlan.describe(kind));
        } else {
            if (kind == Kind.LOST_ANSWER) {
                data.stream(request, row -> receiver.test(row) && plan.choose(2) == 0);
            }
            throw FaultPlan.failure(kind);
        }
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
