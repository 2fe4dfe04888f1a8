package dev.watchpost.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.watchpost.manual.Page.Block;
import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles each Java block of the manual inside {@code Example.java.txt}, with the exported packages imported. */
class JavaExamplesTest {
    private static final String CLASS_PATH = System.getProperty("java.class.path");
    private static final Pattern IMPORT = Pattern.compile("(?m)^import .*$");
    /** A block with a line like this holds members of a class, and any other holds statements. */
    private static final Pattern MEMBER = Pattern.compile("(?m)^(@|public |private |static |void )");

    @TempDir
    Path classes;

    @Test
    void everyExampleCompiles() throws IOException {
        List<Block> examples = Page.all().stream()
                .flatMap(Page::blocks)
                .filter(block -> block.kind().equals("java"))
                .toList();

        assertThat(examples).isNotEmpty();
        assertThat(errors(examples)).isEmpty();
    }

    @Test
    void anOutdatedExampleIsReportedAtItsPlace() throws IOException {
        Block outdated = new Block(Page.read(Page.ROOT.resolve("README.md")), 7, "java", "runtime.launch();");

        assertThat(errors(List.of(outdated))).singleElement().asString().contains("README.md:7", "launch()");
    }

    private List<String> errors(List<Block> examples) throws IOException {
        String template = Files.readString(Path.of("src/test/resources/Example.java.txt"))
                .replace("/* exported packages */", exportedPackages());
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        ToolProvider.getSystemJavaCompiler()
                .getTask(
                        null,
                        null,
                        diagnostics,
                        List.of("-proc:none", "-cp", CLASS_PATH, "-d", classes.toString()),
                        null,
                        examples.stream()
                                .map(block -> new Source(block, template))
                                .toList())
                .call();
        return diagnostics.getDiagnostics().stream()
                .filter(problem -> problem.getKind() == Diagnostic.Kind.ERROR)
                .map(problem -> "\n" + problem.getSource() + ": " + problem.getMessage(Locale.ROOT))
                .toList();
    }

    private static String exportedPackages() {
        return Stream.of(CLASS_PATH.split(File.pathSeparator))
                .map(entry -> Path.of(entry).toAbsolutePath().normalize())
                .filter(entry -> entry.startsWith(Page.ROOT) && isModule(entry))
                .flatMap(entry -> ModuleFinder.of(entry).findAll().stream())
                .flatMap(module -> module.descriptor().exports().stream())
                .filter(exported -> !exported.isQualified())
                .map(ModuleDescriptor.Exports::source)
                .map(name -> "import " + name + ".*;")
                .collect(joining("\n"));
    }

    private static boolean isModule(Path entry) {
        return Files.exists(entry.resolve("module-info.class"))
                || entry.getFileName().toString().startsWith("agents-");
    }

    private static final class Source extends SimpleJavaFileObject {
        private final Block block;
        private final String template;

        Source(Block block, String template) {
            super(URI.create("string:///" + identifier(block) + ".java"), Kind.SOURCE);
            this.block = block;
            this.template = template;
        }

        @Override
        public String getCharContent(boolean ignoreEncodingErrors) {
            String imports = IMPORT.matcher(block.text())
                    .results()
                    .map(line -> line.group())
                    .collect(joining("\n"));
            String code = IMPORT.matcher(block.text()).replaceAll("");
            String members = MEMBER.matcher(code).find() ? code : "void run() throws Exception {\n" + code + "\n}";
            return "package " + identifier(block) + ";\n" + imports + template.replace("/* example */", members);
        }

        @Override
        public String toString() {
            return block.toString();
        }

        private static String identifier(Block block) {
            return block.toString().replaceAll("\\W", "_");
        }
    }
}
