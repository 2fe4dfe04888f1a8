package dev.watchpost.api;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.watchpost.AgentRuntime;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The architecture rules for every published module, present and future. An adapter is any module but core. */
class ModuleRulesTest {
    private static final String ROOMS = "dev.watchpost.web.console.internal.";

    /** The console's rooms, from the bottom. */
    private static final List<String> CONSOLE_ROOMS =
            List.of("http", "alerts", "agents", "runs", "workflows", "conversations", "reports");

    /** The packages whose job is to put adapters together for a host. */
    private static final Set<String> ASSEMBLERS = Set.of("testkit", "spring", "springtest");

    private static final JavaClasses ALL = new ClassFileImporter()
            .withImportOption(location -> Stream.of("/watchpost/api/", "/watchpost/demo/", "/watchpost/testsupport/")
                    .noneMatch(location::contains))
            .importPackages("dev.watchpost");

    private static final Set<String> ADAPTERS = ALL.stream()
            .filter(type -> !classPathEntry(type).equals(classPathEntry(ALL.get(AgentRuntime.class))))
            .map(ModuleRulesTest::topPackage)
            .collect(toSet());

    private static String classPathEntry(JavaClass type) {
        String uri = type.getSource().orElseThrow().getUri().toString();
        return uri.substring(0, uri.lastIndexOf(type.getName().replace('.', '/')));
    }

    /** The package directly under dev.watchpost; empty for a type that is in none. */
    private static String topPackage(JavaClass type) {
        return firstPackageUnder("dev.watchpost.", type);
    }

    private static String firstPackageUnder(String parent, JavaClass type) {
        String name = type.getBaseComponentType().getPackageName();
        return name.startsWith(parent) ? name.substring(parent.length()).split("\\.", -1)[0] : "";
    }

    @Test
    void anAdapterIsUsedOnlyByItselfAndByAssemblers() {
        assertThat(ADAPTERS).contains("jdbc", "web", "mcp", "langchain4j", "springai");
        for (String adapter : ADAPTERS) {
            noClasses()
                    .that(describe(
                            "are outside " + adapter,
                            type -> !topPackage(type).equals(adapter) && !ASSEMBLERS.contains(topPackage(type))))
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage("dev.watchpost." + adapter + "..")
                    .check(ALL);
        }
    }

    @Test
    void nothingReadsTheEnvironmentOrTheSystemsTime() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.watchpost.testkit..", "dev.watchpost.springtest..")
                .should()
                .callMethodWhere(describe(
                        "reads the environment or the time",
                        call -> (call.getTargetOwner().isEquivalentTo(System.class)
                                        && Set.of("getenv", "currentTimeMillis").contains(call.getName()))
                                || (call.getTargetOwner().getPackageName().equals("java.time")
                                        && call.getName().equals("now"))))
                .check(ALL);
    }

    @Test
    void aRoomOfTheConsoleUsesOnlyLowerRooms() {
        assertThat(ALL.stream().map(type -> firstPackageUnder(ROOMS, type)).filter(room -> !room.isEmpty()))
                .hasSameElementsAs(CONSOLE_ROOMS);
        for (int floor = 0; floor < CONSOLE_ROOMS.size(); floor++) {
            List<String> above = CONSOLE_ROOMS.subList(floor + 1, CONSOLE_ROOMS.size());
            noClasses()
                    .that()
                    .resideInAPackage(ROOMS + CONSOLE_ROOMS.get(floor) + "..")
                    .should()
                    .dependOnClassesThat(describe(
                            "are in " + above + " or put the console together",
                            type -> above.contains(firstPackageUnder(ROOMS, type))
                                    || type.getSimpleName().equals("OperatorConsole")))
                    .check(ALL);
        }
    }
}
