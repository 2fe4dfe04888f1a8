package dev.watchpost.deploy.internal;

import dev.watchpost.deploy.DeployPlan;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

record Plan(Optional<String> heldBack, List<DeployPlan.Change> changes) implements DeployPlan {
    @Override
    public String toString() {
        return Stream.concat(
                        heldBack.map(why -> "held back: " + why).stream(),
                        changes.isEmpty()
                                ? Stream.of("no changes")
                                : changes.stream().map(DeployPlan.Change::describe))
                .collect(Collectors.joining("\n"));
    }
}
