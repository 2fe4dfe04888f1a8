package dev.watchpost.api;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds every published module to its listing. */
class PublicApiTest {
    private static final Path ROOT = Path.of(System.getProperty("project.root"));
    static final Path LISTINGS = ROOT.resolve("api");
    private static final Pattern PUBLISHED = Pattern.compile("<module>((?:agents-(?!bom)|integrations/).+?)</module>");

    /** The JDK, JDBC included, and Jackson's tree. */
    static final Predicate<String> ALLOWED_EVERYWHERE = Pattern.compile(
                    "java\\..+|javax\\.sql\\.DataSource|com\\.fasterxml\\.jackson\\.databind\\.(JsonNode|node\\..+)")
            .asMatchPredicate();

    /** The libraries that a module exists to connect to. */
    private static final Map<String, List<String>> ALLOWED_IN = Map.of(
            "agents-web", List.of("jakarta.servlet.", "com.sun.net.httpserver."),
            "agents-testkit", List.of("org.junit.jupiter.api."),
            "agents-langchain4j", List.of("dev.langchain4j."),
            "agents-inject", List.of("jakarta.inject.", "com.google.inject."),
            "agents-micrometer", List.of("io.micrometer.core."),
            "agents-spring-boot-test", List.of("org.springframework.boot.test."),
            "agents-mcp", List.of("io.modelcontextprotocol."),
            "agents-opentelemetry", List.of("io.opentelemetry.api."),
            "agents-spring-ai", List.of("org.springframework.ai."));

    private static Set<String> exported;

    static List<PublishedModule> modules() throws IOException {
        return PUBLISHED
                .matcher(Files.readString(ROOT.resolve("pom.xml")))
                .results()
                .map(module -> ROOT.resolve(module.group(1)))
                .filter(folder -> Files.isDirectory(folder.resolve("src/main/java")))
                .map(folder -> new PublishedModule(folder, PublicApiTest.class.getClassLoader()))
                .toList();
    }

    @BeforeAll
    static void findExportedTypes() throws IOException {
        exported = modules().stream()
                .flatMap(module -> module.types().stream())
                .map(ExportedType::name)
                .collect(toSet());
    }

    @ParameterizedTest
    @MethodSource("modules")
    void theApiIsAsListed(PublishedModule module) throws IOException {
        new ListingFile(LISTINGS.resolve(module.name() + ".txt"))
                .check(Listing.of(module), ListingFile.Update.requested());
    }

    @ParameterizedTest
    @MethodSource("modules")
    void noSignatureNamesAnInternalOrThirdPartyType(PublishedModule module) {
        List<String> libraries = ALLOWED_IN.getOrDefault(module.name(), List.of());
        Predicate<String> allowed =
                ALLOWED_EVERYWHERE.or(type -> libraries.stream().anyMatch(type::startsWith));

        assertThat(Listing.of(module).leaks(exported, allowed)).isEmpty();
    }

    @Test
    void noListedModuleIsGone() throws IOException {
        List<String> expected = Stream.concat(
                        modules().stream().map(module -> module.name() + ".txt"),
                        Stream.of(RoutesAndFlagsTest.ROUTES, RoutesAndFlagsTest.FLAGS))
                .toList();

        try (Stream<Path> files = Files.list(LISTINGS)) {
            assertThat(files.map(file -> file.getFileName().toString()).filter(name -> name.endsWith(".txt")))
                    .isNotEmpty()
                    .isSubsetOf(expected);
        }
    }
}
