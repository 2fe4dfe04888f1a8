package dev.watchpost.spring;

import dev.watchpost.Health;
import java.util.LinkedHashMap;
import java.util.Map;

/** A runtime's health in Boot's terms. Stuck work is only a detail: taking the node out of service would not free it. */
record HealthReport(String status, Map<String, Object> details) {
    static HealthReport of(Health health) {
        if (!health.storeUp()) {
            return new HealthReport("DOWN", Map.of("problem", health.problem().orElse("")));
        }
        Map<String, Object> details = new LinkedHashMap<>();
        details.put("queuedRuns", health.queuedRuns());
        details.put("runningRuns", health.runningRuns());
        details.put("waitingMessages", health.waitingMessages());
        details.put("owedWork", health.owedWork());
        details.put("parkedWork", health.parkedWork());
        details.put("undeliveredMessages", health.undeliveredMessages());
        details.put("openBreakers", health.openBreakers());
        health.oldestWaiting().ifPresent(since -> details.put("oldestWaiting", since.toString()));
        return new HealthReport("UP", details);
    }
}
