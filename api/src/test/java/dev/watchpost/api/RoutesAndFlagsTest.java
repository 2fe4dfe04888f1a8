package dev.watchpost.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.watchpost.AgentRuntime;
import dev.watchpost.api.ListingFile.Update;
import dev.watchpost.demo.DemoCommands;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.web.IntakeRoutes;
import dev.watchpost.web.console.ConsoleRoutes;
import dev.watchpost.web.console.OperatorConsole;
import dev.watchpost.web.console.internal.http.Endpoint;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Holds the HTTP routes and the demo's flags to their listings, and shows what makes those checks fail. */
class RoutesAndFlagsTest {
    static final String ROUTES = "routes.txt";
    static final String FLAGS = "flags.txt";

    private static List<Endpoint> endpoints;
    private static List<String> otherRoutes;
    private static String openApi;

    @TempDir
    Path scratch;

    @BeforeAll
    static void readTheRouteTables() throws IOException {
        try (AgentRuntime runtime = AgentRuntime.builder()
                        .store(JdbcStore.temporary())
                        .notifier(new RecordingNotifier())
                        .build();
                InputStream file = OperatorConsole.class.getResourceAsStream("openapi.yaml")) {
            endpoints = ConsoleRoutes.endpoints(runtime);
            otherRoutes = Stream.concat(IntakeRoutes.of(runtime).stream(), ConsoleRoutes.pages().stream())
                    .toList();
            openApi = new String(file.readAllBytes(), UTF_8);
        }
    }

    @Test
    void theRoutesAreAsListed() throws IOException {
        new ListingFile(PublicApiTest.LISTINGS.resolve(ROUTES)).check(routes(), Update.requested());
    }

    @Test
    void theFlagsAreAsListed() throws IOException {
        new ListingFile(PublicApiTest.LISTINGS.resolve(FLAGS)).check(flags(scan -> {}), Update.requested());
    }

    @Test
    void aRouteMayComeButNotGo() throws IOException {
        Listing fewer = RouteListing.of(
                endpoints.stream()
                        .filter(each -> !each.path().equals("/api/crew"))
                        .toList(),
                openApi,
                otherRoutes);

        assertBreaks(routes(), fewer, "removed or changed: GET /api/crew");
        assertAdds(fewer, routes(), "GET /api/crew");
    }

    @Test
    void aRouteMayNotBeClosedToViewers() throws IOException {
        List<Endpoint> closed = endpoints.stream()
                .map(each -> Endpoint.change(each.method(), each.path(), each.action()))
                .toList();

        assertBreaks(routes(), RouteListing.of(closed, openApi, otherRoutes), "GET /api/runs for viewers");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    {name: event, in: query | {name: id, in: query     | GET /api/trail takes query event
                    required: [id]          | required: [id, name]     | clone requires $.name
                    responses: {201:        | responses: {200:         | POST /api/agents answers 201
                    status: {type: integer} | status: {type: string}   | schema Problem $.status: integer
                    token, host, closed     | token, host              | schema Session $.signIn = closed
                    """)
    void aChangeToWhatARouteTakesOrAnswersIsRefused(String before, String after, String complaint) throws IOException {
        assertBreaks(routes(), RouteListing.of(endpoints, openApi.replace(before, after), otherRoutes), complaint);
    }

    @Test
    void aFlagMayComeButNotGoOrChange() throws IOException {
        Listing number = flags(scan ->
                scan.addOption(OptionSpec.builder("--new").type(int.class).build()));
        Listing path = flags(scan ->
                scan.addOption(OptionSpec.builder("--new").type(Path.class).build()));

        assertAdds(flags(scan -> {}), number, "demo scan --new takes Integer");
        assertBreaks(number, flags(scan -> {}), "demo scan --new");
        assertBreaks(number, path, "demo scan --new takes Integer");
        assertBreaks(flags(scan -> {}), flags(scan -> scan.parent().removeSubcommand("scan")), "demo scan command");
    }

    @Test
    void aFlagMayBecomeOptionalButNotRequired() throws IOException {
        OptionSpec flag = OptionSpec.builder("--new").type(String.class).build();
        Listing optional = flags(scan -> scan.addOption(flag.toBuilder().build()));
        Listing required =
                flags(scan -> scan.addOption(flag.toBuilder().required(true).build()));

        assertBreaks(optional, required, "demo scan requires --new");
        assertAdds(required, optional, "no more: demo scan requires --new");
    }

    private static Listing routes() {
        return RouteListing.of(endpoints, openApi, otherRoutes);
    }

    private static Listing flags(Consumer<CommandSpec> editOfScan) {
        CommandSpec demo = DemoCommands.model();
        editOfScan.accept(demo.subcommands().get("scan").getCommandSpec());
        return FlagListing.of(demo);
    }

    private void assertBreaks(Listing released, Listing current, String complaint) throws IOException {
        ListingFile file = checkedIn(released);

        assertThatThrownBy(() -> file.check(current, Update.NOTHING)).hasMessageContainingAll("break", complaint);
        assertThatThrownBy(() -> file.check(current, Update.ADDITIONS)).hasMessageContaining(complaint);
        assertThat(file.path()).hasContent(released.text());
    }

    private void assertAdds(Listing released, Listing current, String addition) throws IOException {
        ListingFile file = checkedIn(released);

        assertThatThrownBy(() -> file.check(current, Update.NOTHING)).hasMessageContainingAll("api/update", addition);
        file.check(current, Update.ADDITIONS);
        file.check(current, Update.NOTHING);
    }

    private ListingFile checkedIn(Listing released) throws IOException {
        return new ListingFile(Files.writeString(scratch.resolve("listing.txt"), released.text()));
    }
}
