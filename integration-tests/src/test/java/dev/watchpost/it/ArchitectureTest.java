package dev.watchpost.it;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** The packages of core, from the top; the front door is above them all. */
    private static final List<List<String>> LINES = List.of(
            List.of("deploy", "operations"),
            List.of("workflow", "conversation", "crew"),
            List.of("feedback"),
            List.of("backtest"),
            List.of("dispatch", "doctor"),
            List.of("run"),
            List.of("agent"),
            List.of("watch"),
            List.of("tool", "webhook", "spend"),
            List.of("alert", "model", "memory", "skill"),
            List.of("trigger", "routing"),
            List.of("ledger"),
            List.of("store", "trail", "time"),
            List.of("internal"),
            List.of("error"));

    /** The rooms of each large package, from the top. Its own classes are above them all. */
    private static final Map<String, List<String>> ROOMS = Map.of(
            "dev.watchpost.run.internal",
            List.of(
                    "agent",
                    "inbox",
                    "scan",
                    "episode",
                    "alerting",
                    "metering",
                    "loop",
                    "approval",
                    "owed",
                    "session",
                    "queue"),
            "dev.watchpost.alert.internal",
            List.of("delivery", "escalation", "episode", "review", "silence", "outbox", "rules"),
            "dev.watchpost.dispatch",
            List.of("health", "retention", "explain", "feed", "schedule", "event", "alarm"),
            "dev.watchpost.jdbc.internal",
            List.of("table", "task", "sql"));

    private static final List<String> ADAPTERS = List.of(
            "jdbc", "tools", "llm", "slack", "web", "mail", "notifiers", "salesforce", "similar", "opentelemetry");
    private static final String[] PURE = {"dev.watchpost.trigger..", "dev.watchpost.routing..", "dev.watchpost.ledger.."
    };

    private static final JavaClasses ALL = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location ->
                    Stream.of("testkit", "testsupport", "/watchpost/demo/").noneMatch(location::contains))
            .importPackages("dev.watchpost");
    private static final JavaClasses CORE = ALL.that(describe("in core", type -> !ADAPTERS.contains(concept(type))));

    /** The package directly under dev.watchpost; empty for the front door. */
    private static String concept(JavaClass type) {
        return type.getPackageName().replaceFirst("^dev\\.watchpost\\.?", "").split("\\.", -1)[0];
    }

    private static int line(String concept) {
        return concept.isEmpty()
                ? -1
                : IntStream.range(0, LINES.size())
                        .filter(i -> LINES.get(i).contains(concept))
                        .findFirst()
                        .orElseThrow(() -> new AssertionError("package " + concept + " has no line"));
    }

    @Test
    void aPackageOfCoreUsesOnlyThoseOnLowerLines() {
        List<String> upward = CORE.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> use.getTargetClass()
                        .getBaseComponentType()
                        .getPackageName()
                        .startsWith("dev.watchpost"))
                .filter(use -> {
                    String from = concept(use.getOriginClass());
                    String to = concept(use.getTargetClass().getBaseComponentType());
                    return !from.equals(to) && line(to) <= line(from);
                })
                .map(use -> use.getOriginClass().getName() + " -> "
                        + use.getTargetClass().getName())
                .distinct()
                .toList();

        assertThat(CORE).hasSizeGreaterThan(100);
        assertThat(upward).isEmpty();
    }

    @Test
    void aRoomUsesOnlyThoseBelowIt() {
        ROOMS.forEach((floor, rooms) -> {
            List<String> above = new ArrayList<>(List.of(floor));
            for (String room : rooms) {
                noClasses()
                        .that()
                        .resideInAPackage(floor + "." + room)
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(above.toArray(String[]::new))
                        .check(ALL);
                above.add(floor + "." + room);
            }
            assertThat(ALL.stream()
                            .map(JavaClass::getPackageName)
                            .filter(name -> name.startsWith(floor))
                            .distinct())
                    .isSubsetOf(above);
        });
    }

    @Test
    void thePureDecisionsDoNoInputOrOutputAndStartNoThread() {
        noClasses()
                .that()
                .resideInAnyPackage(PURE)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "java.io..", "java.nio.file..", "java.net..", "org.slf4j..", "dev.watchpost.store..")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(
                        Thread.class, Executor.class, Executors.class, CompletableFuture.class, InstantSource.class)
                .check(CORE);
    }

    @Test
    void coreKnowsNoJdbcOrHttp() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.sql..", "javax.sql..", "java.net.http..", "okhttp3..", "org.jdbi..")
                .check(CORE);
    }

    @Test
    void theSharedHelpersDoNotUseTheReaderOfDocuments() {
        noClasses()
                .that()
                .resideInAPackage("dev.watchpost.internal")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.watchpost.internal.document")
                .check(CORE);
    }
}
