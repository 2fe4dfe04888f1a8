package dev.watchpost.web.console;

import dev.watchpost.AgentRuntime;
import dev.watchpost.web.console.internal.http.Endpoint;
import java.util.List;

/** Opens the console's package-private route tables to their listing. */
public final class ConsoleRoutes {
    private ConsoleRoutes() {}

    public static List<Endpoint> endpoints(AgentRuntime runtime) {
        return OperatorConsole.builder(runtime).build().endpoints();
    }

    public static List<String> pages() {
        return StaticFiles.PAGES.keySet().stream().map(path -> "GET " + path).toList();
    }
}
